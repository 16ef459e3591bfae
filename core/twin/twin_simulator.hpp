#pragma once

#include <memory>

#include "core/base/run_control.hpp"
#include "core/batch/batch.hpp"
#include "core/simulator/environment.hpp"
#include "core/simulator/policy.hpp"
#include "core/simulator/spaces.hpp"

namespace pfqi {

class Twin;

/// The twin as an ordinary simulator. Each episode keeps one of its members.
Environment environmentOf(std::shared_ptr<const Twin> twin, const Spaces& spaces, int horizon,
                          double gamma);

/// The share of a choice's steps, over some episodes, in which the twin has no data to go by.
double shareOutside(const Twin& twin, const Environment& environment, const Policy& policy,
                    int runAt, int seed, const RunControl& control);

struct ImaginedBatch {
  Batch batch;
  std::vector<StateIndex> origins;  ///< Its states that are among the twin's starts.
};

/// Short episodes of random actions, from the twin's starts and from all over the data.
ImaginedBatch imagineBatch(const Twin& twin, const ActionSet& actions, int episodes, int seed,
                           int run, const RunControl& control);

}  // namespace pfqi
