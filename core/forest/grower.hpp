#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/base/random.hpp"
#include "core/base/run_control.hpp"
#include "core/forest/tree.hpp"

namespace pfqi {

struct GrowthRules {
  std::uint32_t minSplit = 2;
  std::uint32_t minLeaf = 1;
  /// Splitting equal targets changes no prediction, but a shape that will be reused needs it:
  /// otherwise its wide leaves smear later targets.
  bool splitEqualTargets = false;
};

struct GrownTree {
  TreeShape shape;
  std::vector<float> leafWeights;  ///< One over the number of rows in each leaf.
};

struct GrowerWorkspace;

/// Grows extremely randomised trees (Geurts, Ernst and Wehenkel, 2006). It keeps its working
/// memory from tree to tree, so each thread needs its own.
class Grower {
 public:
  Grower();
  ~Grower();

  /// One target for each row, of size 1 at most. Also writes the leaf of each row.
  GrownTree grow(const FeatureColumns& features, std::span<const float> targets,
                 const GrowthRules& rules, RandomStream random, const RunControl& control,
                 std::span<LeafIndex> leafOfRow);

 private:
  std::unique_ptr<GrowerWorkspace> workspace_;
};

}  // namespace pfqi
