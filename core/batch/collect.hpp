#pragma once

#include <compare>

#include "core/base/run_control.hpp"
#include "core/batch/batch.hpp"
#include "core/simulator/environment.hpp"
#include "core/simulator/spaces.hpp"

namespace pfqi {

/// Which batch to record. Equal plans give equal batches, and fewer episodes the first part of
/// more.
struct BatchPlan {
  int run = 0;
  int episodes = 0;
  int persistence = 1;  ///< The base steps for which each random action is held.
  /// The base steps in a transition. Above 1 the batch is of the k-persistent task, and a reward is
  /// the discounted sum over those steps.
  int span = 1;

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the compiler's own 0 for a pointer.
  auto operator<=>(const BatchPlan&) const = default;
};

/// Episodes of the uniform policy. Throws InputError past maxTransitions.
Batch collectBatch(const Environment& environment, const Spaces& spaces, const BatchPlan& plan,
                   int seed, const RunControl& control);

}  // namespace pfqi
