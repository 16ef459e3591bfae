#include "core/task/rollout.hpp"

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

Rollout::Step Rollout::step(const Chooser& choose) {
  last_.decided = steps_ % persistence_ == 0;
  if (last_.decided) {
    last_.action = choose(simulator_->state());
  }
  last_.outcome = simulator_->step(last_.action);
  return_ += discount_ * last_.outcome.reward;
  discount_ *= gamma_;
  ++steps_;
  return last_;
}

}  // namespace pfqi
