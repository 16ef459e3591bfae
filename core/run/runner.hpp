#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/run_control.hpp"
#include "core/experiment/shard.hpp"
#include "core/regression/q_function.hpp"
#include "core/store/result_file.hpp"
#include "core/task/task.hpp"

namespace pfqi {

/// Hears from a running experiment, on any of its threads and on several at once.
class RunListener {
 public:
  virtual ~RunListener() = default;

  /// The first batch is within every limit, and training begins. Nothing else is heard before this.
  virtual void started() = 0;
  /// One more iteration is done, which was about this share of the whole job's time.
  virtual void iterated(double share) = 0;
  /// `q` is the policy at the checkpoint, and `memory` what a learner can go on from.
  virtual void reached(const Checkpoint& checkpoint, std::shared_ptr<const QFunction> q,
                       std::vector<double> memory) = 0;
  virtual void measured(BaselineReturn baseline) = 0;
  virtual void noted(std::string note) = 0;
};

/// Which part of an experiment to train, and with what.
struct Assignment {
  Shard shard;
  int threads = 0;             ///< 0 for every core.
  bool keepsPolicies = false;  ///< The listener holds on to one for each arm, which takes memory.
  /// If set, what has been done before. Finished arms are left out, and the others go on from their
  /// memories, if they have any.
  const Results* earlier = nullptr;
  std::vector<StoredMemory> memories;
};

/// Trains the arms and runs of a valid experiment, on the calling thread and others. Throws Stopped
/// when told to stop; a failure stops `control` as well.
void runExperiment(const Task& task, const Experiment& experiment, Assignment assignment,
                   RunListener& listener, RunControl& control);

}  // namespace pfqi
