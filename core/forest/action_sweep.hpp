#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/forest/tree.hpp"
#include "core/regression/feature_map.hpp"

namespace pfqi {

/// Sums a joint forest's trees for every action of a grid at once.
///
/// A tree is walked once for the state, down both sides of each split on a control. Each leaf that
/// it reaches adds its value to a box of the grid. As in a summed-area table, that takes only a
/// few signed entries at the box's corners, and one running sum along each control at the end.
class ActionSweep {
 public:
  /// The map must outlive the sweep.
  ActionSweep(const FeatureMap& map, std::span<const Tree> trees);

  /// The sum of the trees for each action.
  [[nodiscard]] std::vector<double> sums(std::span<const double> state) const;

 private:
  struct Corner {
    std::uint32_t action;
    float value;
  };
  /// A node, with all that a walk needs to know there and no branch to take.
  struct Step {
    FeatureKey threshold;
    std::uint32_t left;  // For a leaf, its position among the leaves.
    std::uint16_t feature;
    std::uint8_t onward;  // The children to visit: one, both at a control, and none from a leaf.
    std::uint8_t leaf;
  };
  class CornerFinder;

  static constexpr std::size_t cornersAtOnce = 8;

  /// One leaf's after another. They last until the thread's next call.
  [[nodiscard]] std::span<const Corner> cornersOf(std::span<const std::uint32_t> leaves) const;
  void integrate(std::span<double> grid) const;

  const FeatureMap& map_;
  std::vector<std::uint32_t> roots_;
  std::vector<Step> steps_;  // One tree after another, then one that leads nowhere.
  std::vector<std::span<const Corner>> cornersOfLeaf_;
  std::vector<std::vector<Corner>> corners_;  // By tree, with cornersAtOnce to spare.
};

}  // namespace pfqi
