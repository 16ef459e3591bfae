#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace pfqi {

inline constexpr std::size_t maxFeatures = 256;
/// Features stay within plus and minus this, which leaves the outermost keys free to name leaves.
inline constexpr float featureLimit = 1e30F;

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

/// Siblings stand side by side at 2p and 2p + 1, so a step down is one comparison and no branch.
/// A leaf is a split that always leads back to itself, so walks need not test for it at each step.
class Node {
 public:
  static constexpr NodeIndex root = 1;

  /// Rows whose feature is at most the threshold go to `left`, which is even, the rest to left + 1.
  static Node split(std::uint32_t feature, FeatureKey threshold, NodeIndex left) {
    return {threshold, left << 7 | feature};
  }
  /// Its threshold lies above every feature if `self` is a left child, and otherwise below.
  static Node leaf(LeafIndex leaf, NodeIndex self) { return {leaf ^ flip(self), self >> 1 << 8}; }

  Node() = default;

  [[nodiscard]] std::size_t next(const FeatureKey* row) const {
    // In this form it compiles to a comparison and an add with carry.
    const std::size_t link = link_;
    return (link >> 7 & ~std::size_t{1}) + (threshold_ < row[link & 0xFF] ? 1 : 0);
  }
  [[nodiscard]] bool isLeaf(NodeIndex self) const { return link_ >> 8 == self >> 1; }
  [[nodiscard]] LeafIndex leafIndex(NodeIndex self) const { return threshold_ ^ flip(self); }
  [[nodiscard]] std::uint32_t feature() const { return link_ & 0xFF; }
  [[nodiscard]] FeatureKey threshold() const { return threshold_; }
  [[nodiscard]] NodeIndex left() const { return (link_ >> 8) * 2; }

 private:
  Node(FeatureKey threshold, std::uint32_t link) : threshold_(threshold), link_(link) {}
  static std::uint32_t flip(NodeIndex self) { return (self & 1) - 1; }

  FeatureKey threshold_;
  std::uint32_t link_;  // The children's p in 24 bits, then the feature in 8.
};

/// The nodes of a tree. Position 0 is unused, and children stand after their parent.
using TreeShape = std::vector<Node>;

struct Tree {
  std::shared_ptr<const TreeShape> shape;  ///< Shared by the fits that reuse it.
  std::vector<float> leafValues;
};

/// Finds the leaf of row rowOf(i) in tree nodesOf(i) for each i below `count`, and calls
/// arrive(i, leaf) in order. A single walk waits on one load after another and ends at a branch
/// that cannot be predicted, so many advance together and the finished ones are dropped in rounds.
template <class NodesOf, class RowOf, class Arrive>
void descend(std::size_t count, NodesOf nodesOf, RowOf rowOf, Arrive arrive) {
  constexpr std::size_t together = 256;
  constexpr std::size_t abreast = 6;
  constexpr int stepsPerRound = 6;
  std::array<NodeIndex, together> at;
  std::array<std::uint32_t, together + abreast> walking;

  for (std::size_t first = 0; first < count; first += together) {
    const std::size_t size = std::min(together, count - first);
    for (std::uint32_t walk = 0; walk < size; ++walk) {
      at[walk] = Node::root;
      walking[walk] = walk;
    }
    for (std::size_t active = size; active > 0;) {
      std::fill_n(&walking[active], abreast, walking[active - 1]);
      for (std::size_t i = 0; i < active; i += abreast) {
        std::array<std::size_t, abreast> node;
        std::array<const FeatureKey*, abreast> rows;
#pragma GCC unroll 8
        for (std::size_t lane = 0; lane < abreast; ++lane) {
          node[lane] = at[walking[i + lane]];
          rows[lane] = rowOf(first + walking[i + lane]);
 asm("":"+r"(rows[lane]));
        }
#pragma GCC unroll 8
        for (int step = 0; step < stepsPerRound; ++step) {
#pragma GCC unroll 8
          for (std::size_t lane = 0; lane < abreast; ++lane) {
            const std::size_t walk = first + walking[i + lane];
            node[lane] = nodesOf(walk)[node[lane]].next(rows[lane]);
          }
        }
#pragma GCC unroll 8
        for (std::size_t lane = 0; lane < abreast; ++lane) {
          at[walking[i + lane]] = static_cast<NodeIndex>(node[lane]);
        }
      }
      std::size_t kept = 0;
      for (std::size_t i = 0; i < active; ++i) {
        const std::uint32_t walk = walking[i];
        walking[kept] = walk;
        kept += nodesOf(first + walk)[at[walk]].isLeaf(at[walk]) ? 0 : 1;
      }
      active = kept;
    }
    for (std::size_t walk = 0; walk < size; ++walk) {
      arrive(first + walk, nodesOf(first + walk)[at[walk]].leafIndex(at[walk]));
    }
  }
}

}  // namespace pfqi
