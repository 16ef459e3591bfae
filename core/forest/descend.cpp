#include "core/forest/descend.hpp"

#include <vector>

namespace pfqi {
namespace {

constexpr int stepsAtFirst = 12;  // Few leaves are nearer the root.
constexpr int stepsInRound = 4;

struct Walk {
  const Node* nodes;
  const FeatureKey* row;
  NodeIndex node;
  std::uint32_t position;
};

void advance(std::span<Walk> walks, int steps) {
  for (int step = 0; step < steps; ++step) {
    for (Walk& walk : walks) {
      walk.node = walk.nodes[walk.node].next(walk.row);
    }
  }
}

}  // namespace

// A single walk waits on one load after another and ends at a branch that cannot be predicted. So
// all take each step together, and the finished ones are dropped in rounds.
std::span<const float> findLeafValues(std::span<const ForestQuery> queries) {
  // Kept between calls, as this runs at every decision.
  thread_local std::vector<Walk> walkRoom;
  thread_local std::vector<LeafIndex> leafRoom;
  thread_local std::vector<float> valueRoom;
  std::size_t count = 0;
  for (const ForestQuery& query : queries) {
    count += query.trees.size();
  }
  if (count > walkRoom.size()) {
    walkRoom.resize(count);
    leafRoom.resize(count);
    valueRoom.resize(count);
  }
  std::span walks(walkRoom.data(), count);
  const std::span leaves(leafRoom.data(), count);
  const std::span values(valueRoom.data(), count);

  for (std::uint32_t position = 0; const auto& [trees, row] : queries) {
    for (const Tree& tree : trees) {
      walks[position] = {tree.shape->data(), row, Node::root, position};
      ++position;
    }
  }
  for (int steps = stepsAtFirst; !walks.empty(); steps = stepsInRound) {
    advance(walks, steps);
    std::size_t kept = 0;
    for (const Walk walk : walks) {
      const Node node = walk.nodes[walk.node];
      leaves[walk.position] = node.leafIndex();
      walks[kept] = walk;
      kept += node.isLeaf(walk.node) ? 0 : 1;
    }
    walks = walks.first(kept);
  }
  for (std::size_t position = 0; const ForestQuery& query : queries) {
    for (const Tree& tree : query.trees) {
      values[position] = tree.leafValues[leaves[position]];
      ++position;
    }
  }
  return values;
}

}  // namespace pfqi
