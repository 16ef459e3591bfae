#pragma once

#include <vector>

#include "core/base/run_control.hpp"
#include "core/experiment/arms.hpp"
#include "core/regression/q_function.hpp"
#include "core/results/checkpoint.hpp"
#include "core/task/task.hpp"

namespace pfqi {

/// Plays the episodes that score one run. Their starts are the same for every policy and
/// persistence. All that it is given must outlive it.
class Examiner {
 public:
  Examiner(const Task& task, const Experiment& experiment, int run, const RunControl& control)
      : task_(task), experiment_(experiment), run_(run), control_(control) {}

  /// The mean discounted return of the greedy policy.
  [[nodiscard]] double expectedReturn(const QFunction& q, int persistence, int episodes) const;
  /// Adds whatever takes a simulator to the checkpoint of this policy.
  void score(const Arm& arm, const QFunction& q, Checkpoint& checkpoint) const;
  /// Of the task's own fixed policies, and of the uniform one.
  [[nodiscard]] std::vector<BaselineReturn> baselines() const;

 private:
  using Policy = std::function<int(StateView, RandomStream& chance)>;

  [[nodiscard]] double meanReturn(const Policy& policy, int persistence, int episodes,
                                  const std::shared_ptr<const OptionSet>& options = {}) const;

  const Task& task_;
  const Experiment& experiment_;
  int run_;
  const RunControl& control_;
};

}  // namespace pfqi
