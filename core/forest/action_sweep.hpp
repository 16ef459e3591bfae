#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/forest/feature_map.hpp"
#include "core/forest/tree.hpp"

namespace pfqi {

/// Sums a joint forest's trees for every action of a grid at once.
///
/// A tree is walked once for the state, down both sides of each split on a control. Each leaf that
/// it reaches adds its value to a box of the grid. As in a summed-area table, that takes only a
/// few signed entries at the box's corners, and one running sum along each control at the end.
class ActionSweep {
 public:
  /// The map and the trees must outlive the sweep.
  ActionSweep(const FeatureMap& map, std::span<const Tree> trees);

  /// The sum of the trees for each action.
  [[nodiscard]] std::vector<double> sums(std::span<const double> state) const;

 private:
  struct Corner {
    std::uint32_t action;
    float value;
  };
  struct Corners {
    std::vector<Corner> entries;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> ofLeaf;  // Ranges of the entries.
  };
  class CornerFinder;

  void integrate(std::span<double> grid) const;

  const FeatureMap& map_;
  std::span<const Tree> trees_;
  std::vector<const Node*> nodes_;
  std::vector<Corners> corners_;
};

}  // namespace pfqi
