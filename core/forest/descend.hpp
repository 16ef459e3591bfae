#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/forest/tree.hpp"

namespace pfqi {

inline constexpr std::size_t maxWalks = 256;

/// Takes each of up to maxWalks walks from node at[i] down the tree nodesOf(i), for row rowOf(i),
/// and leaves the index of its leaf in at[i]. A single walk waits on one load after another and
/// ends at a branch that cannot be predicted, so several advance abreast and the finished ones are
/// dropped in rounds.
template <class NodesOf, class RowOf>
void descend(std::span<std::uint32_t> at, NodesOf nodesOf, RowOf rowOf) {
  constexpr std::size_t abreast = 8;
  constexpr int stepsPerRound = 4;
  struct Walk {
    const FeatureKey* row;
    std::uint32_t index;
    NodeIndex node;
  };
  std::array<Walk, maxWalks + abreast> walks;
  for (std::uint32_t index = 0; index < at.size(); ++index) {
    walks[index] = {rowOf(index), index, at[index]};
  }

  for (Walk* end = &walks[at.size()]; end != walks.data();) {
    std::fill_n(end, abreast, end[-1]);
    Walk* kept = walks.data();
    for (const Walk* group = walks.data(); group < end; group += abreast) {
      std::array<NodeIndex, abreast> nodes;
      for (std::size_t i = 0; i < abreast; ++i) {
        nodes[i] = group[i].node;
      }
      for (int step = 0; step < stepsPerRound; ++step) {
        for (std::size_t i = 0; i < abreast; ++i) {
          nodes[i] = nodesOf(group[i].index)[nodes[i]].next(group[i].row);
        }
      }
      for (std::size_t i = 0; i < abreast; ++i) {
        const Walk walk{group[i].row, group[i].index, nodes[i]};
        const Node node = nodesOf(walk.index)[walk.node];
        at[walk.index] = node.leafIndex();
        *kept = walk;
        kept += node.isLeaf(walk.node) ? 0 : 1;
      }
    }
    end = kept;
  }
}

/// Calls visit(index, value of the row's leaf) for each tree, in order.
template <class Visit>
void visitLeaves(std::span<const Tree> trees, const FeatureKey* row, Visit visit) {
  std::array<const Node*, maxWalks> nodes;
  std::array<NodeIndex, maxWalks> at;
  for (std::size_t first = 0; first < trees.size(); first += maxWalks) {
    const std::size_t count = std::min(trees.size() - first, maxWalks);
    for (std::size_t tree = 0; tree < count; ++tree) {
      nodes[tree] = trees[first + tree].shape->data();
      at[tree] = Node::root;
    }
    descend(
        std::span(at).first(count), [&](std::size_t tree) { return nodes[tree]; },
        [=](std::size_t) { return row; });
    for (std::size_t tree = 0; tree < count; ++tree) {
      visit(first + tree, trees[first + tree].leafValues[at[tree]]);
    }
  }
}

inline double sumOfTrees(std::span<const Tree> trees, const FeatureKey* row) {
  double sum = 0;
  visitLeaves(trees, row, [&](std::size_t, float value) { sum += value; });
  return sum;
}

}  // namespace pfqi
