#pragma once

#include <memory>
#include <vector>

#include "core/base/run_control.hpp"
#include "core/problem/problem.hpp"
#include "core/regression/q_function.hpp"
#include "core/results/results.hpp"
#include "core/store/records.hpp"

namespace pfqi {

/// Hears from a running experiment, on any of its threads and on several at once.
class RunListener {
 public:
  virtual ~RunListener() = default;

  /// The first batch is within every limit, and training begins. Nothing else is heard before this.
  virtual void started() = 0;
  /// One more iteration is done, which was about this share of the whole job's time.
  virtual void iterated(double share) = 0;
  /// `q` is the policy at the checkpoint, and `state` what a learner can go on from.
  virtual void reached(const Checkpoint& checkpoint, std::shared_ptr<const QFunction> q,
                       std::vector<double> state) = 0;
  /// Anything else that belongs in the result.
  virtual void found(Records records) = 0;
};

/// Which part of an experiment to train.
struct Assignment {
  Shard shard;
  bool keepsPolicies = false;  ///< One for each arm will be held at once, which takes memory.
  /// If set, what has been done before. Finished arms are left out, and the others go on from their
  /// states, if they have any.
  const Results* earlier = nullptr;
  std::vector<LearnerState> states;
  Fingerprints fingerprints;
};

/// Trains the problem's arms and runs, on the threads of the current arena. Throws Stopped when
/// told to stop; a failure stops `control` as well.
void learn(const Problem& problem, Assignment assignment, RunListener& listener,
           RunControl& control);

}  // namespace pfqi
