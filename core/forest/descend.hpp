#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/forest/tree.hpp"

namespace pfqi {

inline constexpr std::size_t maxWalks = 256;

/// Takes each of up to maxWalks walks from at[i] down to its leaf, for row rowOf(i) in the tree
/// nodesOf(i). A single walk waits on one load after another and ends at a branch that cannot be
/// predicted, so several advance abreast and the finished ones are dropped in rounds.
template <class NodesOf, class RowOf>
void descend(std::span<NodeIndex> at, NodesOf nodesOf, RowOf rowOf) {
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

  for (std::size_t active = at.size(); active > 0;) {
    std::fill_n(&walks[active], abreast, walks[active - 1]);
    for (Walk* group = walks.data(); group < &walks[active]; group += abreast) {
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
        group[i].node = nodes[i];
      }
    }
    std::size_t kept = 0;
    for (const Walk walk : std::span(walks.data(), active)) {
      at[walk.index] = walk.node;
      walks[kept] = walk;
      kept += nodesOf(walk.index)[walk.node].isLeaf(walk.node) ? 0 : 1;
    }
    active = kept;
  }
}

}  // namespace pfqi
