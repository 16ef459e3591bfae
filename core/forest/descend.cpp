#include "core/forest/descend.hpp"

namespace pfqi {
namespace {

/// Takes each walk down the tree nodesOf(index) for the row rowOf(index), and writes where it ends
/// in leaves[index]. A single walk waits on one load after another and ends at a branch that cannot
/// be predicted, so several advance abreast and the finished ones are dropped in rounds.
template <int stepsPerRound, class NodesOf, class RowOf>
void descend(std::span<Walk> walks, NodesOf nodesOf, RowOf rowOf, LeafIndex* leaves) {
  for (Walk* end = walks.data() + walks.size(); end != walks.data();) {
    std::fill_n(end, walksAbreast, end[-1]);
    Walk* kept = walks.data();
    for (const Walk* group = walks.data(); group < end; group += walksAbreast) {
      std::array<std::size_t, walksAbreast> indices;
      std::array<NodeIndex, walksAbreast> nodes;
      for (std::size_t i = 0; i < walksAbreast; ++i) {
        indices[i] = group[i].index();
        nodes[i] = group[i].node();
      }
      for (int step = 0; step < stepsPerRound; ++step) {
        for (std::size_t i = 0; i < walksAbreast; ++i) {
          nodes[i] = nodesOf(indices[i])[nodes[i]].next(rowOf(indices[i]));
        }
      }
      std::array<Node, walksAbreast> reached;
      for (std::size_t i = 0; i < walksAbreast; ++i) {
        reached[i] = nodesOf(indices[i])[nodes[i]];
      }
      for (std::size_t i = 0; i < walksAbreast; ++i) {
        leaves[indices[i]] = reached[i].leafIndex();
        *kept = {indices[i], nodes[i]};
        kept += reached[i].isLeaf(nodes[i]) ? 0 : 1;
      }
    }
    end = kept;
  }
}

}  // namespace

// These start low in the tree, so their rounds are short.
void descendRows(std::span<Walk> walks, const Node* nodes, const FeatureKey* rows,
                 std::size_t features, LeafIndex* leaves) {
  descend<3>(
      walks, [=](std::size_t) { return nodes; },
      [=](std::size_t row) { return rows + row * features; }, leaves);
}

void descendTrees(std::span<const Tree> trees, const FeatureKey* row, LeafIndex* leaves) {
  std::array<const Node*, treesAtOnce> nodes;
  std::array<Walk, treesAtOnce + walksAbreast> walks;
  for (std::size_t tree = 0; tree < trees.size(); ++tree) {
    nodes[tree] = trees[tree].shape->data();
    walks[tree] = {tree, Node::root};
  }
  descend<4>(
      std::span(walks).first(trees.size()), [&](std::size_t tree) { return nodes[tree]; },
      [=](std::size_t) { return row; }, leaves);
}

}  // namespace pfqi
