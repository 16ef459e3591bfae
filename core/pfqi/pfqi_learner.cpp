#include "core/pfqi/pfqi_learner.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/base/parallel.hpp"

namespace pfqi {

PfqiLearner::PfqiLearner(const Batch& batch, std::span<const StateIndex> origins,
                         const Regressor& regressor, const PfqiPlan& plan,
                         const RunControl& control)
    : batch_(batch),
      origins_(origins),
      control_(control),
      persistence_(plan.persistence),
      stride_(plan.stride),
      gamma_(plan.learning.gamma),
      schedule_(plan.schedule()),
      fitter_(regressor.makeFitter(
          {plan.learning.seed, plan.learning.run, persistence_, Purpose::Regression}, control)),
      fqi_(batch, *fitter_, gamma_, persistence_) {}

void PfqiLearner::advance(const Listener& listener) {
  do {
    iterate(listener);
  } while (!finished() && !schedule_.isCheckpoint(fqi_.iteration() + 1));
  fitter_->rest();
}

void PfqiLearner::restore(int iteration, std::span<const double> state) {
  const std::size_t targets = batch_.transitions.size();
  requireOwnState(iteration % stride_ == 0 && schedule_.isCheckpoint(iteration / stride_) &&
                      state.size() == targets + fitter_->carried().size(),
                  state);
  latestMilestone_ = iteration / stride_;
  fqi_.restore(latestMilestone_ - 1, state.first(targets));
  fitter_->carry(state.subspan(targets));
}

std::shared_ptr<const QFunction> PfqiLearner::policyAt(int iteration) {
  const int last = std::max(1, iteration / stride_);
  while (fqi_.iteration() + 1 < last) {
    fqi_.iterate(schedule_.effort(fqi_.iteration() + 1));
  }
  fitter_->fit(fqi_.targets(), last, schedule_.effort(last));
  return fitter_->function();
}

void PfqiLearner::iterate(const Listener& listener) {
  const int iteration = fqi_.iteration() + 1;
  const bool opens = iteration > latestMilestone_ && schedule_.isCheckpoint(iteration);
  const bool closes = waiting_ && waiting_->iteration == (iteration - persistence_) * stride_;
  std::vector<double> before = opens ? state() : std::vector<double>();

  fqi_.iterate(schedule_.effort(iteration));
  listener.iterated(schedule_.cost(iteration));
  if (!opens && !closes) {
    return;
  }

  std::vector<double> taken(batch_.transitions.size());
  fitter_->answer(Query::Taken, taken);
  if (closes) {
    measure(*waiting_, taken);
    latestMilestone_ = iteration - persistence_;
    listener.reached(*std::exchange(waiting_, std::nullopt));
    takenThen_ = std::vector<double>();
  }
  if (opens) {
    waiting_ = Milestone{iteration * stride_, {}, fitter_->function(), std::move(before)};
    takenThen_ = std::move(taken);
  }
}

std::vector<double> PfqiLearner::state() const {
  std::vector<double> numbers = fqi_.targets();
  std::ranges::copy(fitter_->carried(), std::back_inserter(numbers));
  return numbers;
}

//   estimated return = mean over the origins of max_a Q^(j)(s0, a)
//   residual         = mean over the batch of |Q^(j+k)(s, a) - Q^(j)(s, a)|
//   B_k              = estimated return - residual / (1 - gamma^k)
void PfqiLearner::measure(Milestone& milestone, const std::vector<double>& takenLater) const {
  std::vector<double> best(origins_.size());
  parallelBlocks(best.size(), 32, [&](std::size_t begin, std::size_t end) {
    control_.poll();
    for (std::size_t i = begin; i < end; ++i) {
      best[i] = std::ranges::max(milestone.q->values(batch_.state(origins_[i])));
    }
  });
  const double estimate =
      std::accumulate(best.begin(), best.end(), 0.0) / static_cast<double>(best.size());

  double residual = 0;
  for (std::size_t i = 0; i < takenLater.size(); ++i) {
    residual += std::abs(takenLater[i] - takenThen_[i]);
  }
  residual /= static_cast<double>(takenLater.size());

  milestone.values[Metric::EstimatedReturn] = estimate;
  milestone.values[Metric::BellmanResidual] = residual;
  milestone.values[Metric::SelectionIndex] =
      estimate - residual / (1 - std::pow(gamma_, persistence_));
}

}  // namespace pfqi
