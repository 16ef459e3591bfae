#pragma once

#include <cstdint>

#include "core/forest/grower.hpp"
#include "core/forest/tree.hpp"

namespace pfqi {

/// Writes down a growing tree, in buffers with room for a leaf for every row.
class TreeBuilder {
 public:
  TreeBuilder(Node* nodes, float* leafWeights, LeafIndex* leafOfRow)
      : nodes_(nodes), leafWeights_(leafWeights), leafOfRow_(leafOfRow) {}

  /// Returns the left child.
  NodeIndex split(NodeIndex node, std::uint32_t feature, float threshold) {
    const auto left = static_cast<NodeIndex>(nodeCount_);
    nodeCount_ += 2;
    nodes_[node] = Node::split(feature, toKey(threshold), left);
    return left;
  }

  LeafIndex leaf(NodeIndex node, std::uint32_t rows) {
    const auto leaf = static_cast<LeafIndex>(leafCount_++);
    nodes_[node] = Node::leaf(leaf, node);
    leafWeights_[leaf] = 1 / static_cast<float>(rows);
    return leaf;
  }

  void place(std::uint32_t row, LeafIndex leaf) { leafOfRow_[row] = leaf; }

  [[nodiscard]] GrownTree finish() const {
    return {{nodes_, nodes_ + nodeCount_}, {leafWeights_, leafWeights_ + leafCount_}};
  }

 private:
  Node* nodes_;
  float* leafWeights_;
  LeafIndex* leafOfRow_;
  std::size_t nodeCount_ = 1;
  std::size_t leafCount_ = 0;
};

}  // namespace pfqi
