#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/base/run_control.hpp"
#include "core/regression/q_function.hpp"
#include "core/results/checkpoint.hpp"
#include "core/task/task.hpp"

namespace pfqi {

/// Hears from a running experiment, on any of its threads and on several at once.
class RunListener {
 public:
  virtual ~RunListener() = default;

  /// The first batch is within every limit, and training begins. Nothing else is heard before this.
  virtual void started() = 0;
  /// One more iteration is done, which was about this share of the whole experiment's time.
  virtual void iterated(double share) = 0;
  /// `q` is the policy at the checkpoint, and `targets` what it was fitted to.
  virtual void reached(const Checkpoint& checkpoint, std::shared_ptr<const QFunction> q,
                       std::vector<double> targets) = 0;
  virtual void measured(BaselineReturn baseline) = 0;
  virtual void noted(std::string note) = 0;
};

/// Trains every arm and run of a valid experiment on this many threads (0 for every core), the
/// calling one among them. Throws Stopped when told to stop; a failure stops `control` as well.
void runExperiment(const Task& task, const Experiment& experiment, int threads,
                   RunListener& listener, RunControl& control);

}  // namespace pfqi
