#include "core/results/summary.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace pfqi {
namespace {

using Runs = std::vector<int>;

/// The runs in which every arm satisfies `test(arm, history)`.
template <class Test>
Runs runsWhereEveryArm(const Results& results, Test test) {
  Runs runs(results.experiment().runs);
  std::iota(runs.begin(), runs.end(), 0);
  for (int arm = 0; arm < std::ssize(results.arms()); ++arm) {
    std::erase_if(runs,
                  [&](int run) { return !test(results.arms()[arm], results.history(arm, run)); });
  }
  return runs;
}

/// For each run that has started, its first checkpoint from `iteration` on, or else its latest.
std::vector<const Checkpoint*> checkpointsAt(const Results& results, int arm, const Runs& runs,
                                             int iteration) {
  std::vector<const Checkpoint*> checkpoints;
  for (const int run : runs) {
    const Results::RunHistory& history = results.history(arm, run);
    if (!history.empty()) {
      const auto found = history.lower_bound(iteration);
      checkpoints.push_back(found != history.end() ? &found->second : &history.rbegin()->second);
    }
  }
  return checkpoints;
}

std::optional<Estimate> meanOf(const std::vector<const Checkpoint*>& checkpoints, Metric metric) {
  std::vector<double> samples;
  for (const Checkpoint* checkpoint : checkpoints) {
    if (const auto& value = checkpoint->values[metric]) {
      samples.push_back(*value);
    }
  }
  return samples.empty() ? std::nullopt : std::optional(estimateMean(samples));
}

/// By more than rounding.
bool exceeds(double value, double other) {
  return value - other > 1e-9 * std::abs(other);
}

bool allTied(const Summary& summary, int best) {
  const auto indexOf = [](const ArmSummary& arm) {
    return arm.values[Metric::SelectionIndex].value_or(Estimate()).mean;
  };
  return summary.arms.size() > 1 && std::ranges::none_of(summary.arms, [&](const ArmSummary& arm) {
           return exceeds(indexOf(summary.arms[best]), indexOf(arm));
         });
}

/// The arm with the highest mean of the metric over these runs; the first among equals. It is
/// judged at the given iteration, or else at each arm's end.
std::optional<int> bestArm(const Results& results, const Runs& runs, Metric metric,
                           std::optional<int> iteration = {}) {
  std::optional<int> best;
  double highest = 0;
  for (int arm = 0; arm < std::ssize(results.arms()); ++arm) {
    const int at = iteration.value_or(results.arms()[arm].finalIteration);
    const auto estimate = meanOf(checkpointsAt(results, arm, runs, at), metric);
    if (estimate && (!best || exceeds(estimate->mean, highest))) {
      best = arm;
      highest = estimate->mean;
    }
  }
  return best;
}

ArmSummary summarizeArm(const Results& results, int arm, const Runs& runs) {
  ArmSummary summary;
  const auto latest = checkpointsAt(results, arm, runs, results.arms()[arm].finalIteration);
  if (!latest.empty()) {
    summary.iteration = (*std::ranges::min_element(latest, {}, &Checkpoint::iteration))->iteration;
  }
  for (const MetricInfo& info : metrics) {
    summary.values[info.metric] = meanOf(latest, info.metric);
  }
  return summary;
}

/// Whether another arm led in the last eighth of these finished runs. An arm with no checkpoint at
/// an iteration is judged by its next, since its previous one may date from early in training.
bool changedLate(const Results& results, const Runs& runs, int recommended) {
  const int iterations = results.experiment().iterations;
  std::set<int> late;
  for (int arm = 0; arm < std::ssize(results.arms()); ++arm) {
    const Results::RunHistory& history = results.history(arm, runs.front());
    std::for_each(history.lower_bound(iterations - iterations / 8), history.end(),
                  [&](const auto& entry) { late.insert(entry.first); });
  }
  return std::any_of(late.begin(), late.end(), [&](int iteration) {
    return bestArm(results, runs, Metric::SelectionIndex, iteration) != recommended;
  });
}

/// Counts each run's selection, and what it loses against the best arm.
void addSelections(Summary& summary, const Results& results, const Runs& runs) {
  const auto returnOf = [&](int arm) { return summary.arms[arm].values[Metric::ExpectedReturn]; };
  const auto best = bestArm(results, runs, Metric::ExpectedReturn);
  std::vector<double> losses;
  for (const int run : runs) {
    if (const auto selected = bestArm(results, {run}, Metric::SelectionIndex)) {
      ++summary.arms[*selected].timesSelected;
      if (best && returnOf(*selected)) {
        losses.push_back(returnOf(*best)->mean - returnOf(*selected)->mean);
      }
    }
  }
  if (!losses.empty()) {
    summary.selectionLoss = estimateMean(losses);
  }
}

std::vector<BaselineSummary> summarizeBaselines(const Results& results, const Runs& runs) {
  std::map<std::string, std::vector<double>> returns;
  for (const BaselineReturn& baseline : results.baselines()) {
    if (std::ranges::binary_search(runs, baseline.run)) {
      returns[baseline.name].push_back(baseline.value);
    }
  }
  std::vector<BaselineSummary> summaries;
  summaries.reserve(returns.size());
  for (const auto& [name, samples] : returns) {
    // One that owes nothing to chance needs no interval.
    const bool certain = std::ranges::count(samples, samples.front()) == std::ssize(samples);
    summaries.push_back(
        {name, estimateMean(std::span(samples).first(certain ? 1 : samples.size()))});
  }
  return summaries;
}

}  // namespace

Summary summarize(const Results& results) {
  const Runs finished = runsWhereEveryArm(results, [](const Arm& arm, const auto& history) {
    return history.contains(arm.finalIteration);
  });
  const Runs started =
      runsWhereEveryArm(results, [](const Arm&, const auto& history) { return !history.empty(); });
  const Runs all = runsWhereEveryArm(results, [](const Arm&, const auto&) { return true; });
  const Runs& compared = finished.empty() ? started : finished;

  Summary summary;
  for (int arm = 0; arm < std::ssize(results.arms()); ++arm) {
    summary.arms.push_back(summarizeArm(results, arm, compared.empty() ? all : compared));
  }
  summary.baselines = summarizeBaselines(results, compared.empty() ? all : compared);
  addSelections(summary, results, compared);
  if (const auto best = bestArm(results, compared, Metric::SelectionIndex)) {
    summary.recommendation = {
        .arm = *best,
        .agreeingRuns = summary.arms[*best].timesSelected,
        .runs = static_cast<int>(compared.size()),
        .provisional = finished.size() < all.size(),
        .tied = allTied(summary, *best),
        .unsettled = !finished.empty() && changedLate(results, finished, *best),
    };
  }
  return summary;
}

}  // namespace pfqi
