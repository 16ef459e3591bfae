#pragma once

#include <memory>

#include "core/simulator/environment.hpp"
#include "core/simulator/policy.hpp"

namespace pfqi {

/// One episode in which each chosen action is held for a number of base steps, or each chosen
/// option runs until it stops. Collection, evaluation and playback all go through it.
class Rollout {
 public:
  struct Step {
    Action action = 0;
    bool decided = false;  ///< The choice was made at this step, not kept from an earlier one.
    StepOutcome outcome;
    int choice = 0;  ///< The action again, or the option that took it.
  };

  /// With options, a choice is a position among them, and the persistence is not used.
  Rollout(const Environment& environment, int persistence, RandomStream start,
          std::shared_ptr<const OptionSet> options = {});
  /// With one of the environment's simulators.
  Rollout(std::unique_ptr<Simulator> simulator, const Environment& environment, int persistence,
          RandomStream start, std::shared_ptr<const OptionSet> options);

  void restart(RandomStream start);
  /// Makes the next step's decision now, if one is due, and tells the simulator what to expect.
  void prepare(const ActionChooser& choose);
  /// Advances one base step, and asks `choose` if a decision is due. Requires that it has not
  /// finished. Throws SimulationError rather than give a state or a reward that is not finite.
  Step step(const ActionChooser& choose);
  void place(StateView state) { simulator_->place(state); }

  [[nodiscard]] bool finished() const {
    return last_.outcome.terminal || last_.outcome.truncated || steps_ >= horizon_;
  }
  [[nodiscard]] int steps() const { return steps_; }
  /// The sum of gamma^t r_t so far, with t in base steps.
  [[nodiscard]] double discountedReturn() const { return return_; }
  [[nodiscard]] const Simulator& simulator() const { return *simulator_; }

  [[nodiscard]] const Step& last() const { return last_; }
  [[nodiscard]] bool decisionIsDue() const;

 private:
  std::unique_ptr<Simulator> simulator_;
  int persistence_;
  std::shared_ptr<const OptionSet> options_;
  int horizon_;
  double gamma_;

  int steps_ = 0;
  int decidedAt_ = -1;
  double discount_ = 1;
  double return_ = 0;
  Step last_;
};

}  // namespace pfqi
