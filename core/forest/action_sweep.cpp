#include "core/forest/action_sweep.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>
#include <utility>

#include "core/base/parallel.hpp"

namespace pfqi {

/// Goes through a tree, keeping track of the box of actions that reach each node.
class ActionSweep::CornerFinder {
 public:
  CornerFinder(ActionSweep& sweep, const Tree& tree, std::uint32_t root, std::uint32_t firstLeaf)
      : sweep_(sweep),
        map_(sweep.map_),
        tree_(tree),
        root_(root),
        firstLeaf_(firstLeaf),
        ranges_(tree.leafValues.size()) {
    auto stride = static_cast<std::uint32_t>(map_.actions().gridSize());
    for (const auto& levels : map_.actions().levels()) {
      const auto count = static_cast<std::uint32_t>(levels.size());
      stride /= count;
      box_.push_back({0, count, count, stride});
    }
  }

  /// Writes the tree's steps and leaves into the sweep, which must keep the corners.
  std::vector<Corner> find() && {
    visit(Node::root);
    corners_.resize(corners_.size() + cornersAtOnce);
    for (std::size_t leaf = 0; leaf < ranges_.size(); ++leaf) {
      const auto [first, count] = ranges_[leaf];
      sweep_.cornersOfLeaf_[firstLeaf_ + leaf] = std::span(corners_).subspan(first, count);
    }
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
      Step& step = sweep_.steps_[root_ + index];
      step = {node.threshold(), root_ + node.left(), static_cast<std::uint16_t>(node.feature()), 1,
              0};
      if (node.isLeaf(index)) {
        step = {~FeatureKey{0}, firstLeaf_ + node.leafIndex(), 0, 0, 1};
        addLeaf(node.leafIndex());
      } else if (node.feature() < map_.origin().size()) {
        pending_.push_back(node.left());
        pending_.push_back(node.left() + 1);
      } else {
        splitBox(node, step);
      }
    }
  }

  void splitBox(const Node& node, Step& step) {
    const std::size_t control = node.feature() - map_.origin().size();
    const auto cut = static_cast<std::uint32_t>(std::ranges::count_if(
        map_.actions().levels()[control],
        [&](double level) { return toKey(static_cast<float>(level)) <= node.threshold(); }));
    Side& side = box_[control];
    const Side whole = side;
    if (cut <= whole.begin || cut >= whole.end) {  // No action reaches the other child.
      const std::uint32_t child = cut <= whole.begin ? 1 : 0;
      step.left += child;
      pending_.push_back(node.left() + child);
      return;
    }
    step.onward = 2;
    side.end = cut;
    visit(node.left());
    side = whole;
    side.begin = cut;
    visit(node.left() + 1);
    side = whole;
  }

  void addLeaf(LeafIndex leaf) {
    const std::size_t first = corners_.size();
    std::uint32_t nearest = 0;
    for (const Side& side : box_) {
      nearest += side.begin * side.stride;
    }
    corners_.push_back({nearest, tree_.leafValues[leaf]});
    for (const Side& side : box_) {
      if (side.end < side.levels) {
        const std::size_t last = corners_.size();
        for (std::size_t i = first; i < last; ++i) {
          corners_.push_back(
              {corners_[i].action + (side.end - side.begin) * side.stride, -corners_[i].value});
        }
      }
    }
    ranges_[leaf] = {first, corners_.size() - first};
  }

  ActionSweep& sweep_;
  const FeatureMap& map_;
  const Tree& tree_;
  std::uint32_t root_;
  std::uint32_t firstLeaf_;
  std::vector<std::pair<std::size_t, std::size_t>> ranges_;  // Of the corners, by leaf.
  std::vector<Side> box_;
  std::vector<NodeIndex> pending_;
  std::vector<Corner> corners_;
};

ActionSweep::ActionSweep(const FeatureMap& map, std::span<const Tree> trees)
    : map_(map), corners_(trees.size()) {
  std::vector<std::uint32_t> firstLeaves;
  std::uint32_t nodes = 0;
  std::uint32_t leaves = 0;
  for (const Tree& tree : trees) {
    roots_.push_back(std::exchange(nodes, nodes + tree.shape->size()));
    firstLeaves.push_back(std::exchange(leaves, leaves + tree.leafValues.size()));
  }
  steps_.resize(nodes + 1);
  cornersOfLeaf_.resize(leaves);
  parallelFor(trees.size(), [&](std::size_t tree) {
    corners_[tree] = CornerFinder(*this, trees[tree], roots_[tree], firstLeaves[tree]).find();
  });
}

std::vector<double> ActionSweep::sums(std::span<const double> state) const {
  using Walks = std::vector<std::uint32_t>;  // The step that each has reached.
  // Kept between calls, as this runs for every state of a batch.
  thread_local Walks walks;
  thread_local Walks nextWalks;
  thread_local Walks arrivals;
  const auto makeRoom = [](Walks& list, std::size_t size) {
    list.resize(std::max(list.size(), size));
    return list.data();
  };

  // With every control at the lowest key a walk goes left there, and a second one starts right.
  std::array<FeatureKey, maxFeatures> row{};
  map_.write(state, 0, std::span(row).first(state.size()));

  std::size_t active = roots_.size();
  std::ranges::copy(roots_, makeRoom(walks, active));
  std::size_t arrived = 0;
  constexpr std::size_t abreast = 4;
  const Step* const steps = steps_.data();
  const auto idle = static_cast<std::uint32_t>(steps_.size() - 1);
  while (active > 0) {
    std::uint32_t* const onward = makeRoom(nextWalks, 2 * active + 2);
    std::uint32_t* const done = makeRoom(arrivals, arrived + active + 1);
    std::size_t kept = 0;
    std::fill_n(makeRoom(walks, active + abreast) + active, abreast, idle);
    for (std::size_t first = 0; first < active; first += abreast) {
      // Loads come first, as they may have to wait for the addresses of earlier stores.
      std::array<std::uint32_t, abreast> children;
      std::array<std::uint32_t, abreast> onwards;
      for (std::size_t i = 0; i < abreast; ++i) {
        const Step& step = steps[walks[first + i]];
        children[i] = step.left + (row[step.feature] > step.threshold ? 1 : 0);
        onwards[i] = step.onward + (step.leaf << 8);
      }
      for (std::size_t i = 0; i < abreast; ++i) {
        done[arrived] = onward[kept] = children[i];
        onward[kept + 1] = children[i] + 1;
        arrived += onwards[i] >> 8;
        kept += onwards[i] & 0xFF;
      }
    }
    std::swap(walks, nextWalks);
    active = kept;
  }

  std::vector<double> grid(map_.actions().gridSize());
  for (const Corner& corner : cornersOf(std::span(arrivals.data(), arrived))) {
    grid[corner.action] += corner.value;
  }
  integrate(grid);
  const std::vector<int>& cells = map_.actions().cells();
  std::ranges::transform(cells, grid.begin(), [&](int cell) { return grid[cell]; });
  grid.resize(cells.size());
  return grid;
}

// Copying too many, and then overwriting them, costs less than a loop of unknown length.
std::span<const ActionSweep::Corner> ActionSweep::cornersOf(
    std::span<const std::uint32_t> leaves) const {
  thread_local std::vector<Corner> room;
  std::size_t count = 0;
  for (const std::uint32_t leaf : leaves) {
    count += cornersOfLeaf_[leaf].size();
  }
  room.resize(std::max(room.size(), count + cornersAtOnce));
  Corner* end = room.data();
  for (const std::uint32_t leaf : leaves) {
    const std::span<const Corner> own = cornersOfLeaf_[leaf];
    for (std::size_t first = 0; first < own.size(); first += cornersAtOnce) {
      std::memcpy(end + first, own.data() + first, cornersAtOnce * sizeof(Corner));
    }
    end += own.size();
  }
  return {room.data(), count};
}

void ActionSweep::integrate(std::span<double> grid) const {
  std::size_t span = grid.size();
  for (const auto& levels : map_.actions().levels()) {
    const std::size_t stride = span / levels.size();
    for (std::size_t first = 0; first < grid.size(); first += span) {
      if (stride == 1) {  // The sum then stays in a register.
        const std::span row = grid.subspan(first, span);
        std::partial_sum(row.begin(), row.end(), row.begin());
        continue;
      }
      for (std::size_t cell = first + stride; cell < first + span; ++cell) {
        grid[cell] += grid[cell - stride];
      }
    }
    span = stride;
  }
}

}  // namespace pfqi
