#include "core/forest/placed_tree.hpp"

#include <algorithm>
#include <array>

namespace pfqi {
namespace {

/// Several trees at a time save reading and writing the sums.
template <std::size_t count>
void addTrees(const PlacedTree* trees, std::size_t first, std::span<float> sums) {
  std::array<const float*, count> values;
  std::array<const LeafIndex*, count> leaves;
  for (std::size_t tree = 0; tree < count; ++tree) {
    values[tree] = trees[tree].tree.leafValues.data();
    leaves[tree] = trees[tree].leaves.data() + first;
  }
  for (std::size_t pair = 0; pair < sums.size(); ++pair) {
    float sum = sums[pair];
    for (std::size_t tree = 0; tree < count; ++tree) {
      sum += values[tree][leaves[tree][pair]];
    }
    sums[pair] = sum;
  }
}

}  // namespace

void PlacedTree::average(std::span<const float> targets, std::vector<double>& sums) {
  sums.assign(leafWeights.size(), 0);
  // Neighbouring rows often share a leaf, and would wait on each other's sums.
  constexpr std::size_t strands = 4;
  const std::size_t length = targets.size() / strands;
  for (std::size_t row = 0; row < length; ++row) {
    for (std::size_t strand = 0; strand < strands; ++strand) {
      sums[leaves[strand * length + row]] += targets[strand * length + row];
    }
  }
  for (std::size_t row = strands * length; row < targets.size(); ++row) {
    sums[leaves[row]] += targets[row];
  }
  tree.leafValues.resize(sums.size());
  for (std::size_t leaf = 0; leaf < sums.size(); ++leaf) {
    tree.leafValues[leaf] = static_cast<float>(sums[leaf] * leafWeights[leaf]);
  }
}

void PlacedTree::place(const ForestPlan& forest, std::size_t end) {
  const std::size_t placed = leaves.size();
  leaves.resize(end);
  forest.extras.findLeaves(*tree.shape, placed - forest.trainingRows(),
                           std::span(leaves).subspan(placed));
}

void sumPlaced(std::span<const PlacedTree> trees, std::size_t first, std::span<float> sums,
               const RunControl& control) {
  constexpr std::size_t together = 5;
  std::ranges::fill(sums, 0.0F);
  for (; trees.size() >= together; trees = trees.subspan(together)) {
    control.poll();
    addTrees<together>(trees.data(), first, sums);
  }
  for (const PlacedTree& tree : trees) {
    addTrees<1>(&tree, first, sums);
  }
}

void sumWalked(std::span<const PlacedTree> trees, const QueryRows& rows, std::size_t first,
               std::span<float> sums, const RunControl& control) {
  std::ranges::fill(sums, 0.0F);
  std::vector<LeafIndex> leaves(sums.size());
  for (const PlacedTree& placed : trees) {
    control.poll();
    rows.findLeaves(*placed.tree.shape, first, leaves);
    for (std::size_t row = 0; row < sums.size(); ++row) {
      sums[row] += placed.tree.leafValues[leaves[row]];
    }
  }
}

}  // namespace pfqi
