#pragma once

#include <memory>

#include "core/base/run_control.hpp"
#include "core/batch/batch.hpp"
#include "core/task/task.hpp"

namespace pfqi {

/// The batch of one run: episodes of the uniform policy, each draw held for the sampling
/// persistence, with every base step recorded. Throws InputError past maxTransitions.
Batch collectBatch(const Task& task, const Experiment& experiment, int run,
                   const RunControl& control);

/// The same in the k-persistent task: a transition for each decision, whose reward is the
/// discounted sum over its held steps.
Batch collectPersistentBatch(const Task& task, Experiment experiment, int persistence, int run,
                             const RunControl& control);

/// The experiment's log, which all runs share, or else the run's collected batch. Throws InputError
/// under OFVI.
std::shared_ptr<const Batch> batchOf(const Task& task, const Experiment& experiment, int run,
                                     const RunControl& control);

}  // namespace pfqi
