#include "core/simulator/rollout.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pfqi {

Rollout::Rollout(const Environment& environment, int persistence, RandomStream start,
                 std::shared_ptr<const OptionSet> options)
    : simulator_(environment.makeSimulator()),
      persistence_(std::max(1, persistence / environment.span)),
      options_(std::move(options)),
      horizon_(environment.horizon),
      gamma_(environment.gamma) {
  restart(start);
}

void Rollout::restart(RandomStream start) {
  simulator_->reset(start);
  steps_ = 0;
  discount_ = 1;
  return_ = 0;
  last_ = {};
}

bool Rollout::decisionIsDue() const {
  const int held = steps_ - decidedAt_;
  return steps_ == 0 || (options_ ? (*options_)[last_.choice].stops(simulator_->state(), held)
                                  : held == persistence_);
}

Rollout::Step Rollout::step(const ActionChooser& choose) {
  last_.decided = decisionIsDue();
  if (last_.decided) {
    last_.choice = choose(simulator_->state());
    decidedAt_ = steps_;
  }
  last_.action = options_ ? (*options_)[last_.choice].act(simulator_->state()) : last_.choice;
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
