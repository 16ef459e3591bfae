#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/regression/feature.hpp"

namespace pfqi {

/// For each feature, its value in every row.
using FeatureColumns = std::vector<std::vector<float>>;

using NodeIndex = std::uint32_t;
using LeafIndex = std::uint32_t;

inline constexpr std::size_t maxLeaves = std::size_t{1} << 23;

/// One word: the feature in 8 bits, the left child in 24 and the threshold's complement in 32.
///
/// Siblings stand side by side, and adding a feature's key to the word carries into the child
/// exactly when it is above the threshold. So a step down takes one addition and no branch. A leaf
/// is its own left child with a threshold above every key, so walks need not test for it either.
class Node {
 public:
  static constexpr NodeIndex root = 0;

  /// Rows whose feature is at most the threshold go to `left`, and the rest to left + 1.
  static Node split(std::uint32_t feature, FeatureKey threshold, NodeIndex left) {
    return Node(std::uint64_t{feature} << 56 | std::uint64_t{left} << 32 | FeatureKey{~threshold});
  }
  static Node leaf(LeafIndex leaf, NodeIndex self) { return split(0, ~leaf, self); }

  Node() = default;

  [[nodiscard]] NodeIndex next(const FeatureKey* row) const {
    return Node(word_ + row[feature()]).left();
  }
  [[nodiscard]] bool isLeaf(NodeIndex self) const { return left() == self; }
  [[nodiscard]] LeafIndex leafIndex() const { return static_cast<LeafIndex>(word_); }
  /// Read as a byte of its own, which need not wait for the word.
  [[nodiscard]] std::size_t feature() const {
    return reinterpret_cast<const std::uint8_t*>(
        &word_)[std::endian::native == std::endian::little ? 7 : 0];
  }
  [[nodiscard]] std::uint64_t word() const { return word_; }
  [[nodiscard]] FeatureKey threshold() const { return ~static_cast<FeatureKey>(word_); }
  [[nodiscard]] NodeIndex left() const { return word_ >> 32 & 0xFFFFFF; }

 private:
  explicit Node(std::uint64_t word) : word_(word) {}

  std::uint64_t word_;
};

/// The nodes of a tree. Children stand after their parent.
using TreeShape = std::vector<Node>;

struct Tree {
  std::shared_ptr<const TreeShape> shape;  ///< Shared by the fits that reuse it.
  std::vector<float> leafValues;
};

}  // namespace pfqi
