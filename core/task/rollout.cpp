#include "core/task/rollout.hpp"

#include <algorithm>
#include <cmath>

namespace pfqi {

Rollout::Rollout(const Task& task, const Experiment& experiment, int persistence,
                 RandomStream start)
    : simulator_(task.makeSimulator(experiment)),
      persistence_(persistence),
      horizon_(experiment.baseHorizon()),
      gamma_(experiment.baseGamma()) {
  restart(start);
}

void Rollout::restart(RandomStream start) {
  simulator_->reset(start);
  steps_ = 0;
  discount_ = 1;
  return_ = 0;
  last_ = {};
}

Rollout::Step Rollout::step(const ActionChooser& choose) {
  last_.decided = steps_ % persistence_ == 0;
  if (last_.decided) {
    last_.action = choose(simulator_->state());
  }
  last_.outcome = simulator_->step(last_.action);
  const auto finite = [](double value) { return std::isfinite(value); };
  if (!finite(last_.outcome.reward) || !std::ranges::all_of(simulator_->state(), finite)) {
    throw SimulationError("The simulation broke down: a state or a reward is not a finite number.");
  }
  return_ += discount_ * last_.outcome.reward;
  discount_ *= gamma_;
  ++steps_;
  return last_;
}

}  // namespace pfqi
