#include "core/forest/action_sweep.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/parallel.hpp"

namespace pfqi {

/// Goes through a tree, keeping track of the box of actions that reach each node.
class ActionSweep::CornerFinder {
 public:
  CornerFinder(const FeatureMap& map, const Tree& tree) : map_(map), tree_(tree) {
    auto stride = static_cast<std::uint32_t>(map.actions().size());
    for (const auto& levels : map.actions().levels()) {
      const auto count = static_cast<std::uint32_t>(levels.size());
      stride /= count;
      box_.push_back({0, count, count, stride});
    }
    corners_.ofLeaf.resize(tree.leafValues.size());
  }

  Corners find() && {
    visit(Node::root);
    return std::move(corners_);
  }

 private:
  struct Side {
    std::uint32_t begin;
    std::uint32_t end;
    std::uint32_t levels;
    std::uint32_t stride;
  };

  // Recurs only at controls, each of which narrows the box, so the depth is small.
  void visit(NodeIndex top) {
    const std::size_t base = pending_.size();
    pending_.push_back(top);
    while (pending_.size() > base) {
      const NodeIndex index = pending_.back();
      pending_.pop_back();
      const Node& node = (*tree_.shape)[index];
      if (node.isLeaf(index)) {
        addLeaf(node.leafIndex());
      } else if (node.feature() < map_.origin().size()) {
        pending_.push_back(node.left());
        pending_.push_back(node.left() + 1);
      } else {
        splitBox(node);
      }
    }
  }

  void splitBox(const Node& node) {
    const std::size_t control = node.feature() - map_.origin().size();
    const auto cut = static_cast<std::uint32_t>(std::ranges::count_if(
        map_.actions().levels()[control],
        [&](double level) { return toKey(static_cast<float>(level)) <= node.threshold(); }));
    Side& side = box_[control];
    const Side whole = side;
    if (cut <= whole.begin || cut >= whole.end) {  // No action reaches the other child.
      pending_.push_back(node.left() + (cut <= whole.begin ? 1 : 0));
      return;
    }
    side.end = cut;
    visit(node.left());
    side = whole;
    side.begin = cut;
    visit(node.left() + 1);
    side = whole;
  }

  void addLeaf(LeafIndex leaf) {
    std::vector<Corner>& entries = corners_.entries;
    const std::size_t first = entries.size();
    std::uint32_t nearest = 0;
    for (const Side& side : box_) {
      nearest += side.begin * side.stride;
    }
    entries.push_back({nearest, tree_.leafValues[leaf]});
    for (const Side& side : box_) {
      if (side.end < side.levels) {
        const std::size_t last = entries.size();
        for (std::size_t i = first; i < last; ++i) {
          entries.push_back(
              {entries[i].action + (side.end - side.begin) * side.stride, -entries[i].value});
        }
      }
    }
    corners_.ofLeaf[leaf] = {first, entries.size()};
  }

  const FeatureMap& map_;
  const Tree& tree_;
  std::vector<Side> box_;
  std::vector<NodeIndex> pending_;
  Corners corners_;
};

ActionSweep::ActionSweep(const FeatureMap& map, std::span<const Tree> trees)
    : map_(map), trees_(trees), corners_(trees.size()) {
  for (const Tree& tree : trees) {
    nodes_.push_back(tree.shape->data());
  }
  parallelFor(trees.size(),
              [&](std::size_t tree) { corners_[tree] = CornerFinder(map, trees[tree]).find(); });
}

std::vector<double> ActionSweep::sums(std::span<const double> state) const {
  struct Walk {
    std::uint32_t tree;
    NodeIndex node;
  };
  // Kept between calls, as this runs for every state of a batch.
  thread_local std::vector<Walk> walks;
  thread_local std::vector<Walk> nextWalks;
  thread_local std::vector<Walk> arrivals;
  const auto makeRoom = [](std::vector<Walk>& list, std::size_t size) {
    list.resize(std::max(list.size(), size));
    return list.data();
  };

  // With every control at the lowest key a walk goes left there, and a second one starts right.
  const std::size_t stateSize = state.size();
  std::array<FeatureKey, maxFeatures> row{};
  map_.write(state, 0, std::span(row).first(stateSize));

  std::size_t active = trees_.size();
  makeRoom(walks, active);
  for (std::uint32_t tree = 0; tree < active; ++tree) {
    walks[tree] = {tree, Node::root};
  }
  std::size_t arrived = 0;
  while (active > 0) {
    Walk* const onward = makeRoom(nextWalks, 2 * active + 1);
    Walk* const done = makeRoom(arrivals, arrived + active + 1);
    std::size_t kept = 0;
    for (const Walk walk : std::span(walks.data(), active)) {
      const Node node = nodes_[walk.tree][walk.node];
      const std::size_t atLeaf = node.isLeaf(walk.node) ? 1 : 0;
      const NodeIndex child = node.next(row.data());
      done[arrived] = walk;
      arrived += atLeaf;
      onward[kept] = {walk.tree, child};
      onward[kept + 1] = {walk.tree, child + 1};
      kept += 1 - atLeaf + (node.feature() >= stateSize ? 1 : 0);
    }
    std::swap(walks, nextWalks);
    active = kept;
  }

  std::vector<double> grid(map_.actions().size());
  for (const Walk walk : std::span(arrivals.data(), arrived)) {
    const Corners& corners = corners_[walk.tree];
    const auto [begin, end] = corners.ofLeaf[nodes_[walk.tree][walk.node].leafIndex()];
    for (const Corner& corner : std::span(corners.entries).subspan(begin, end - begin)) {
      grid[corner.action] += corner.value;
    }
  }
  integrate(grid);
  return grid;
}

void ActionSweep::integrate(std::span<double> grid) const {
  std::size_t span = grid.size();
  for (const auto& levels : map_.actions().levels()) {
    const std::size_t stride = span / levels.size();
    for (std::size_t first = 0; first < grid.size(); first += span) {
      for (std::size_t cell = first + stride; cell < first + span; ++cell) {
        grid[cell] += grid[cell - stride];
      }
    }
    span = stride;
  }
}

}  // namespace pfqi
