#pragma once

#include <memory>

#include "core/task/task.hpp"

namespace pfqi {

/// One episode in which each chosen action is held for a number of base steps. Collection,
/// evaluation and playback all go through it.
class Rollout {
 public:
  struct Step {
    Action action = 0;
    bool decided = false;  ///< The action was chosen at this step, not held from an earlier one.
    StepOutcome outcome;
  };

  Rollout(const Task& task, const Experiment& experiment, int persistence, RandomStream start);

  void restart(RandomStream start);
  /// Advances one base step, and asks `choose` if a decision is due. Requires !finished().
  /// Throws SimulationError rather than give a state or a reward that is not finite.
  Step step(const ActionChooser& choose);

  [[nodiscard]] bool finished() const { return last_.outcome.terminal || steps_ >= horizon_; }
  [[nodiscard]] int steps() const { return steps_; }
  /// The sum of gamma^t r_t so far, with t in base steps.
  [[nodiscard]] double discountedReturn() const { return return_; }
  [[nodiscard]] const Simulator& simulator() const { return *simulator_; }

 private:
  std::unique_ptr<Simulator> simulator_;
  int persistence_;
  int horizon_;
  double gamma_;

  int steps_ = 0;
  double discount_ = 1;
  double return_ = 0;
  Step last_;
};

}  // namespace pfqi
