#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <tbb/cache_aligned_allocator.h>

#include "core/forest/tree.hpp"

namespace pfqi {

using AlignedFloats = std::vector<float, tbb::cache_aligned_allocator<float>>;

/// A sum of targets on a TargetGrid, with the number of rows in its lowest bits, so that one
/// addition serves for both. It has room for 255 rows.
using Tally = std::uint32_t;
inline constexpr int tallyCountBits = 8;
inline constexpr Tally tallyCountMask = (1 << tallyCountBits) - 1;

/// Maps a node's targets to 16-bit integers, to choose its split. Their sums are exact in any
/// order, and each node uses the whole range however little its targets differ.
struct TargetGrid {
  TargetGrid(float low, float high) : origin(low), scale(65535 / std::max(high - low, 1e-30F)) {}

  float origin;
  float scale;
};

struct ColumnView {
  float* first;
  std::size_t stride;

  float* operator[](std::size_t column) const { return first + column * stride; }
  [[nodiscard]] ColumnView from(std::size_t column) const { return {(*this)[column], stride}; }
};

/// A node's rows, column by column: their numbers, their targets, then their features. Every
/// column moves alike, so the numbers are floats too, which is exact up to 2^24.
struct NodeColumns {
  static constexpr std::size_t beforeFeatures = 2;

  ColumnView all;

  [[nodiscard]] float* rows() const { return all[0]; }
  [[nodiscard]] float* targets() const { return all[1]; }
  [[nodiscard]] ColumnView features() const { return all.from(beforeFeatures); }
};

inline constexpr std::uint32_t maxTwigRows = 32;

struct LargeNode {
  std::uint32_t firstRow;  ///< In the workspace's columns.
  std::uint32_t size;
  NodeIndex node;
  /// The features after so many are the same in all its rows, as a joint tree's controls soon are.
  std::uint32_t varying;
};

struct TwigNode {
  std::uint32_t firstRow;  ///< Of its twig, in the workspace.
  std::uint32_t members;   ///< A bit for each of the twig's rows.
  std::int32_t tally;
  NodeIndex node;
};

struct TwigSplit {
  TwigNode whole;
  std::uint32_t leftMembers;
  std::int32_t leftTally;
  float threshold;
  std::uint32_t feature;
};

struct TwigWorkspace {
  /// In rows: enough for long lists, and few enough to stay in the cache.
  static constexpr std::uint32_t capacity = 4096;

  TwigWorkspace() {
    for (std::size_t size = 1; size <= maxTwigRows; ++size) {
      lists[size].resize(capacity / size);
    }
  }

  AlignedFloats features;  ///< Row by row, padded with zeros.
  std::vector<std::int32_t> tallies = std::vector<std::int32_t>(capacity);
  std::vector<std::int32_t> rows = std::vector<std::int32_t>(capacity);
  std::array<std::vector<TwigNode>, maxTwigRows + 1> lists;
  std::vector<TwigSplit> splits = std::vector<TwigSplit>(capacity / 2);
};

/// The memory that growing a tree needs, kept for the next one.
struct GrowerWorkspace {
  /// The number of features, rounded up to whole vectors of any processor.
  static std::size_t width(std::size_t features) {
    return features <= 4 ? 4 : features <= 8 ? 8 : (features + 15) / 16 * 16;
  }

  void prepare(std::size_t rows, std::size_t featureCount) {
    if (featureCount != features) {
      features = featureCount;
      twigs.features.assign(TwigWorkspace::capacity * width(features), 0);
    }
    // Kernels read whole vectors past a node's end. An odd number of cache lines spreads the sets.
    constexpr std::size_t line = 16;
    stride = (((rows + maxTwigRows) / line + 1) | 1) * line;
    misplaced.resize(std::max(misplaced.size(), stride));
    columns.resize(std::max(columns.size(), stride * (NodeColumns::beforeFeatures + features)));
    nodes.resize(std::max(nodes.size(), 2 * rows));
    leafWeights.resize(nodes.size() / 2);
    pending.clear();
  }

  [[nodiscard]] NodeColumns columnsFrom(std::size_t row) { return {{&columns[row], stride}}; }

  std::size_t features = 0;
  std::size_t stride = 0;
  AlignedFloats columns;
  std::vector<LargeNode> pending;
  std::vector<std::int32_t> misplaced;
  TwigWorkspace twigs;
  std::vector<Node> nodes;
  std::vector<float> leafWeights;
};

}  // namespace pfqi
