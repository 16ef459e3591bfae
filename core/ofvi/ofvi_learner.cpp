#include "core/ofvi/ofvi_learner.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/ofvi/option_q.hpp"
#include "core/ofvi/option_value_iteration.hpp"

namespace pfqi {

OfviLearner::OfviLearner(std::shared_ptr<const GenerativeModel> model, Lookahead lookahead,
                         int sampledStates, const LearningPlan& plan, const RunControl& control)
    : model_(std::move(model)),
      knownValues_(model_->knownValues()),
      lookahead_(std::move(lookahead)),
      control_(control),
      stream_{plan.seed, plan.run, 0, Purpose::Sampling},  // Every arm fits at the same states.
      states_(sampledStates),
      lastIteration_(plan.iterations),
      spacing_(std::max(1, lastIteration_ / plan.checkpoints)) {}

void OfviLearner::advance(const Listener& listener) {
  do {
    iterate();
    listener.iterated(1);
  } while (iteration_ > 1 && iteration_ % spacing_ != 0 && !finished());
  listener.reached(milestone());
}

void OfviLearner::restore(int iteration, std::span<const double> state) {
  requireOwnState(state.size() == lookahead_.weights.size() + 1, state);
  iteration_ = iteration;
  lookahead_.weights.assign(state.begin(), state.end() - 1);
  simulated_ = state.back();
}

std::shared_ptr<const QFunction> OfviLearner::policyAt(int iteration) {
  while (iteration_ < iteration) {
    iterate();
  }
  return std::make_shared<const OptionQ>(model_, lookahead_);
}

void OfviLearner::iterate() {
  stream_.index = static_cast<std::uint64_t>(++iteration_) << 32;
  simulated_ += static_cast<double>(iterateValues(*model_, lookahead_, states_, stream_, control_));
}

Milestone OfviLearner::milestone() const {
  const auto q = std::make_shared<const OptionQ>(model_, lookahead_);
  Milestone reached{iteration_, {}, q, lookahead_.weights};
  reached.learnerState.push_back(simulated_);
  reached.values[Metric::EstimatedReturn] = q->value(model_->startState());
  reached.values[Metric::SimulatorSteps] = simulated_;
  if (!knownValues_.empty()) {
    double sum = 0;
    double largest = 0;
    for (const auto& [state, optimal] : knownValues_) {
      const double error = std::abs(q->value(state) - optimal);
      sum += error;
      largest = std::max(largest, error);
    }
    reached.values[Metric::ValueError] = sum / static_cast<double>(knownValues_.size());
    reached.values[Metric::LargestError] = largest;
  }
  return reached;
}

}  // namespace pfqi
