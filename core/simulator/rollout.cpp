#include "core/simulator/rollout.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pfqi {

Rollout::Rollout(const Environment& environment, int persistence, RandomStream start,
                 std::shared_ptr<const OptionSet> options)
    : Rollout(environment.makeSimulator(), environment, persistence, start, std::move(options)) {}

Rollout::Rollout(std::unique_ptr<Simulator> simulator, const Environment& environment,
                 int persistence, RandomStream start, std::shared_ptr<const OptionSet> options)
    : simulator_(std::move(simulator)),
      persistence_(std::max(1, persistence / environment.span)),
      options_(std::move(options)),
      horizon_(environment.horizon),
      gamma_(environment.gamma) {
  restart(start);
}

void Rollout::restart(RandomStream start) {
  simulator_->reset(start);
  steps_ = 0;
  decidedAt_ = -1;
  discount_ = 1;
  return_ = 0;
  last_ = {};
}

bool Rollout::decisionIsDue() const {
  const int held = steps_ - decidedAt_;
  return steps_ == 0 || (options_ ? (*options_)[last_.choice].stops(simulator_->state(), held)
                                  : held == persistence_);
}

void Rollout::prepare(const ActionChooser& choose) {
  if (decidedAt_ == steps_ || !decisionIsDue()) {
    return;
  }
  last_.choice = choose(simulator_->state());
  decidedAt_ = steps_;
  if (!options_) {
    simulator_->expect(last_.choice, std::min(persistence_, horizon_ - steps_));
  }
}

Rollout::Step Rollout::step(const ActionChooser& choose) {
  prepare(choose);
  last_.decided = decidedAt_ == steps_;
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
