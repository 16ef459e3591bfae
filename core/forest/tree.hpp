#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace pfqi {

inline constexpr std::size_t maxFeatures = 256;
/// Features stay within plus and minus this, which leaves the highest keys free to name leaves.
inline constexpr float featureLimit = 1e30F;

/// For each feature, its value in every row.
using FeatureColumns = std::vector<std::vector<float>>;

/// A feature's value as an integer of the same order, which compares faster than a float.
using FeatureKey = std::uint32_t;

inline FeatureKey toKey(float feature) {
  const auto bits = std::bit_cast<FeatureKey>(feature + 0.0F);  // The sum turns -0 into 0.
  return bits ^ (static_cast<FeatureKey>(static_cast<std::int32_t>(bits) >> 31) | 0x80000000U);
}

inline float fromKey(FeatureKey key) {
  return std::bit_cast<float>((key >> 31) != 0 ? key ^ 0x80000000U : ~key);
}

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
  [[nodiscard]] std::size_t feature() const { return word_ >> 56; }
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
