#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/forest/query_plan.hpp"
#include "core/forest/tree.hpp"

namespace pfqi {

/// A tree, and the leaf of each of its forest's pairs that has been asked about so far. While the
/// shape is reused, fitting is a mean over each leaf and predicting is a look-up.
struct PlacedTree {
  Tree tree;
  std::vector<float> leafWeights;
  std::vector<LeafIndex> leaves;

  /// Sets each leaf's value to the mean target of its training rows. `sums` is working memory.
  void average(std::span<const float> targets, std::vector<double>& sums);
  /// Extends `leaves` to the forest's first `end` pairs.
  void place(const ForestPlan& forest, std::size_t end);
};

/// The sum of the trees' values, in the trees' order, for the placed pairs from `first` on.
void sumPlaced(std::span<const PlacedTree> trees, std::size_t first, std::span<float> sums,
               const RunControl& control);
/// The same for rows that the trees have not placed.
void sumWalked(std::span<const PlacedTree> trees, const QueryRows& rows, std::size_t first,
               std::span<float> sums, const RunControl& control);

}  // namespace pfqi
