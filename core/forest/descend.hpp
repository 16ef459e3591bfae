#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/forest/tree.hpp"

namespace pfqi {

/// One word, which is quicker to move than two halves.
class Walk {
 public:
  Walk() = default;
  Walk(std::uint64_t index, NodeIndex node) : word_(index << 32 | node) {}

  [[nodiscard]] std::size_t index() const { return word_ >> 32; }
  [[nodiscard]] NodeIndex node() const { return static_cast<NodeIndex>(word_); }

 private:
  std::uint64_t word_;
};

/// A list of walks needs room for as many more.
inline constexpr std::size_t walksAbreast = 8;

/// Takes each walk on down one tree for the row of its index, and writes its leaf there in
/// `leaves`.
void descendRows(std::span<Walk> walks, const Node* nodes, const FeatureKey* rows,
                 std::size_t features, LeafIndex* leaves);

inline constexpr std::size_t treesAtOnce = 256;

/// Finds one row's leaf in each of at most treesAtOnce trees.
void descendTrees(std::span<const Tree> trees, const FeatureKey* row, LeafIndex* leaves);

/// Calls visit(index, value of the row's leaf) for each tree, in order.
template <class Visit>
void visitLeaves(std::span<const Tree> trees, const FeatureKey* row, Visit visit) {
  std::array<LeafIndex, treesAtOnce> leaves;
  for (std::size_t first = 0; first < trees.size(); first += treesAtOnce) {
    const std::span some = trees.subspan(first, std::min(trees.size() - first, treesAtOnce));
    descendTrees(some, row, leaves.data());
    for (std::size_t tree = 0; tree < some.size(); ++tree) {
      visit(first + tree, some[tree].leafValues[leaves[tree]]);
    }
  }
}

inline double sumOfTrees(std::span<const Tree> trees, const FeatureKey* row) {
  double sum = 0;
  visitLeaves(trees, row, [&](std::size_t, float value) { sum += value; });
  return sum;
}

}  // namespace pfqi
