#include "core/pfqi/learner.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/base/parallel.hpp"

namespace pfqi {
namespace {

/// Of more first states than this, an evenly spread sample stands for all.
constexpr std::size_t mostStarts = 16'384;

StreamKey regressionStream(const Experiment& experiment, int run, int persistence) {
  return {experiment.seed, run, persistence, Purpose::Regression};
}

}  // namespace

Learner::Learner(const Batch& batch, const Regressor& regressor, const Experiment& experiment,
                 int run, int persistence, const RunControl& control)
    : batch_(batch),
      control_(control),
      persistence_(persistence),
      gamma_(experiment.baseGamma()),
      schedule_(experiment, persistence),
      fitter_(regressor.makeFitter(regressionStream(experiment, run, persistence), control)),
      fqi_(batch, *fitter_, gamma_, persistence) {}

void Learner::advance(const Listener& listener) {
  do {
    iterate(listener);
  } while (!finished() && !schedule_.isCheckpoint(fqi_.iteration() + 1));
  fitter_->rest();
}

void Learner::iterate(const Listener& listener) {
  const int iteration = fqi_.iteration() + 1;
  const bool opens = schedule_.isCheckpoint(iteration);
  const bool closes = schedule_.isCheckpoint(iteration - persistence_);
  std::vector<double> targets = opens ? fqi_.targets() : std::vector<double>();

  const Structure structure = schedule_.structure(iteration);
  fqi_.iterate(structure);
  listener.iterated(structure);
  if (!opens && !closes) {
    return;
  }

  std::vector<double> taken(batch_.transitions.size());
  fitter_->answer(Query::Taken, taken);
  if (closes) {
    measure(*waiting_, taken);
    latestMilestone_ = waiting_->iteration;
    listener.reached(*std::exchange(waiting_, std::nullopt));
    takenThen_ = std::vector<double>();
  }
  if (opens) {
    waiting_ = Milestone{iteration, {}, fitter_->function(), std::move(targets)};
    takenThen_ = std::move(taken);
  }
}

//   estimated return = mean over first states of max_a Q^(j)(s0, a)
//   residual         = mean over the batch of |Q^(j+k)(s, a) - Q^(j)(s, a)|
//   B_k              = estimated return - residual / (1 - gamma^k)
void Learner::measure(Milestone& milestone, const std::vector<double>& takenLater) const {
  std::vector<double> best(std::min(batch_.starts.size(), mostStarts));
  parallelBlocks(best.size(), 32, [&](std::size_t begin, std::size_t end) {
    control_.poll();
    for (std::size_t i = begin; i < end; ++i) {
      const StateIndex start = batch_.starts[i * batch_.starts.size() / best.size()];
      best[i] = std::ranges::max(milestone.q->values(batch_.state(start)));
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

std::shared_ptr<const QFunction> refit(const Regressor& regressor, const Experiment& experiment,
                                       int run, int persistence, int iteration,
                                       std::span<const double> targets, const RunControl& control) {
  const auto fitter = regressor.makeFitter(regressionStream(experiment, run, persistence), control);
  fitter->fit(targets, iteration, Structure::Fresh);
  return fitter->function();
}

}  // namespace pfqi
