#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/forest/tree.hpp"

namespace pfqi {

/// The splits at the top of a tree that most rows pass: about half of every walk. Testing all of
/// them on a vector of rows is much quicker than walking each row through some of them.
///
/// The nodes just below the crown are its exits, numbered from left to right. Each split that sends
/// a row right rules out the exits to its left, and the row takes the first one that remains
/// (Lucchese et al., "QuickScorer", 2015).
class Crown {
 public:
  static constexpr std::size_t maxSplits = 31;

  struct Test {
    std::uint32_t feature;
    float threshold;
    std::uint32_t leftExits;  ///< A bit for each.
  };

  Crown() = default;
  /// At most maxSplits splits; those that do not hang together with the root are left out.
  Crown(const TreeShape& shape, std::span<const NodeIndex> splits);

  /// For the rows from `first` on, writes a node of each one's walk: its exit, or the root for the
  /// last few that fill no vector.
  void skip(const FeatureColumns& columns, std::size_t first, std::span<NodeIndex> starts) const;

 private:
  std::uint32_t visit(const TreeShape& shape, std::span<const NodeIndex> splits, NodeIndex index);

  std::vector<Test> tests_;
  std::vector<NodeIndex> exits_;
};

}  // namespace pfqi
