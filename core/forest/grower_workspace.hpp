#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/forest/tree.hpp"

namespace pfqi {

struct Sample {
  std::uint32_t offset;  ///< Of its row among the feature values.
  float target;
};

/// A node that has yet to become a split or a leaf. Its samples stand at `begin` in one half of
/// the buffer, and its children's will stand at `spare` in the other.
struct Bud {
  std::uint32_t begin;
  std::uint32_t spare;
  std::uint32_t size;
  NodeIndex node;
};

struct Split {
  std::uint32_t feature;
  float threshold;
  std::uint32_t leftSize;  ///< 0 if no split is allowed.
};

/// The memory that growing a tree needs, kept for the next one.
struct GrowerWorkspace {
  /// Buds of up to this many samples wait in a list for their size.
  static constexpr std::uint32_t smallSize = 32;
  /// How many samples gather in those lists before they are grown, while still in the cache.
  static constexpr std::uint32_t waitingSamples = 8192;

  std::vector<Sample> samples;
  std::vector<Node> nodes;
  std::vector<float> leafWeights;
  std::vector<Bud> largeBuds;
  std::array<std::vector<Bud>, smallSize + 1> smallBuds;
  std::vector<Split> splits;
  std::vector<std::uint32_t> splitting;
  std::vector<std::uint32_t> ending;

  GrowerWorkspace() {
    constexpr std::size_t mostSamples = waitingSamples + 2 * smallSize;
    for (std::size_t size = 1; size <= smallSize; ++size) {
      smallBuds[size].resize(mostSamples / size);
    }
    splits.resize(mostSamples / 2);
    splitting.resize(splits.size() + 1);
    ending.resize(splits.size() + 1);
  }

  void fit(std::size_t rows) {
    if (leafWeights.size() < rows) {
      samples.resize(2 * rows);
      nodes.resize(2 * rows);
      leafWeights.resize(rows);
    }
  }
};

}  // namespace pfqi
