#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <tbb/cache_aligned_allocator.h>

#include "core/forest/tree.hpp"

namespace pfqi {

/// In the same order, for vectors, which compare signed numbers.
inline std::int32_t signedKey(FeatureKey key) {
  return static_cast<std::int32_t>(key ^ 0x80000000U);
}

/// Rows whose leaves are wanted in tree after tree. That is quickest if neighbours are alike.
class QueryRows {
 public:
  static constexpr std::size_t packetSize = 32;

  explicit QueryRows(std::size_t features) : features_(features) {}

  void add(std::span<const float> row);

  /// Finds the leaf of each row from `first` on.
  void findLeaves(const TreeShape& shape, std::size_t first, std::span<LeafIndex> found) const;

 private:
  std::size_t features_;
  std::size_t rows_ = 0;
  /// Signed keys by packet, then by feature.
  std::vector<std::int32_t, tbb::cache_aligned_allocator<std::int32_t>> packets_;
};

}  // namespace pfqi
