#include "core/results/summary.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "core/ofvi/generative_model.hpp"

namespace pfqi {
namespace {

using Runs = std::vector<int>;

/// By more than rounding.
bool exceeds(double value, double other) {
  return value - other > 1e-9 * std::abs(other);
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

std::map<int, Estimate> meanReturnsAt(const std::vector<const Checkpoint*>& checkpoints) {
  std::map<int, std::vector<double>> samples;
  for (const Checkpoint* checkpoint : checkpoints) {
    for (const auto& [persistence, value] : checkpoint->returnsAt) {
      samples[persistence].push_back(value);
    }
  }
  std::map<int, Estimate> means;
  for (const auto& [persistence, values] : samples) {
    means[persistence] = estimateMean(values);
  }
  return means;
}

/// Compares the arms of one variant, in the runs that are fair to all of them.
class Comparison {
 public:
  Comparison(const Results& results, int variant) : results_(results) {
    for (int arm = 0; arm < std::ssize(results.arms()); ++arm) {
      if (results.arms()[arm].variant == variant) {
        arms_.push_back(arm);
      }
    }
    finished_ = runsWhereEveryArm([&](int arm, int run) { return results.isFinished(arm, run); });
    compared_ = !finished_.empty() ? finished_ : runsWhereEveryArm([&](int arm, int run) {
      return !results.history(arm, run).empty();
    });
    shown_ = !compared_.empty() ? compared_ : runsWhereEveryArm([](int, int) { return true; });
  }

  [[nodiscard]] const Runs& shownRuns() const { return shown_; }

  /// Fills in its own arms' rows.
  void summarizeArms(std::vector<ArmSummary>& rows) const {
    for (const int arm : arms_) {
      rows[arm] = summarizeArm(arm);
    }
    for (const int run : compared_) {
      if (const auto selected = bestArm({run}, criterion())) {
        ++rows[*selected].timesSelected;
      }
    }
    if (const auto best = bestArm(compared_, Metric::ExpectedReturn)) {
      const Estimate top = *rows[*best].values[Metric::ExpectedReturn];
      for (const int arm : arms_) {
        const auto& own = rows[arm].values[Metric::ExpectedReturn];
        rows[arm].amongBest = own && matches(*own, top);
      }
    }
  }

  [[nodiscard]] std::optional<Recommendation> recommend(const std::vector<ArmSummary>& rows) const {
    const auto best = bestArm(compared_, criterion());
    if (!best) {
      return std::nullopt;
    }
    const auto score = [&](int arm) {
      return rows[arm].values[criterion()].value_or(Estimate()).mean;
    };
    const auto loses = [&](int arm) { return exceeds(score(*best), score(arm)); };
    return Recommendation{
        .arm = *best,
        .agreeingRuns = rows[*best].timesSelected,
        .runs = static_cast<int>(compared_.size()),
        .provisional = std::ssize(finished_) < results_.experiment().runs,
        .tied = arms_.size() > 1 && std::ranges::none_of(arms_, loses),
        .unsettled = criterion() == Metric::SelectionIndex && changedLate(*best),
        .betterPair = betterPair(rows, *best),
    };
  }

  [[nodiscard]] std::optional<Estimate> selectionLoss(const std::vector<ArmSummary>& rows) const {
    const auto returnOf = [&](int arm) { return rows[arm].values[Metric::ExpectedReturn]; };
    const auto best = bestArm(compared_, Metric::ExpectedReturn);
    std::vector<double> losses;
    for (const int run : compared_) {
      const auto selected = bestArm({run}, Metric::SelectionIndex);
      if (selected && best && returnOf(*selected)) {
        losses.push_back(returnOf(*best)->mean - returnOf(*selected)->mean);
      }
    }
    return losses.empty() ? std::nullopt : std::optional(estimateMean(losses));
  }

 private:
  [[nodiscard]] Metric criterion() const {
    return results_.experiment().algorithm == Algorithm::Pfqi ? Metric::SelectionIndex
                                                              : Metric::ExpectedReturn;
  }

  template <class Test>
  [[nodiscard]] Runs runsWhereEveryArm(Test test) const {
    Runs runs;
    for (int run = 0; run < results_.experiment().runs; ++run) {
      if (std::ranges::all_of(arms_, [&](int arm) { return test(arm, run); })) {
        runs.push_back(run);
      }
    }
    return runs;
  }

  /// For each run that has started, its first checkpoint from `iteration` on, or else its latest.
  [[nodiscard]] std::vector<const Checkpoint*> checkpointsAt(int arm, const Runs& runs,
                                                             std::optional<int> iteration) const {
    std::vector<const Checkpoint*> checkpoints;
    for (const int run : runs) {
      const Results::RunHistory& history = results_.history(arm, run);
      if (!history.empty()) {
        const auto found = iteration ? history.lower_bound(*iteration) : history.end();
        checkpoints.push_back(found != history.end() ? &found->second : &history.rbegin()->second);
      }
    }
    return checkpoints;
  }

  /// The arm with the highest mean of the metric over these runs; the first among equals. It is
  /// judged at the given iteration, or else at each arm's latest.
  [[nodiscard]] std::optional<int> bestArm(const Runs& runs, Metric metric,
                                           std::optional<int> iteration = {}) const {
    std::optional<int> best;
    double highest = 0;
    for (const int arm : arms_) {
      const auto estimate = meanOf(checkpointsAt(arm, runs, iteration), metric);
      if (estimate && (!best || exceeds(estimate->mean, highest))) {
        best = arm;
        highest = estimate->mean;
      }
    }
    return best;
  }

  [[nodiscard]] ArmSummary summarizeArm(int arm) const {
    ArmSummary summary;
    const auto latest = checkpointsAt(arm, shown_, {});
    if (!latest.empty()) {
      summary.iteration = std::ranges::min(latest, {}, &Checkpoint::iteration)->iteration;
    }
    for (const MetricInfo& info : metrics) {
      summary.values[info.metric] = meanOf(latest, info.metric);
    }
    summary.runs = static_cast<int>(compared_.size());
    summary.returnsAt = meanReturnsAt(latest);
    return summary;
  }

  /// Whether another arm led in the last eighth of the finished runs. An arm with no checkpoint at
  /// an iteration is judged by its next, since its previous one may date from early in training.
  [[nodiscard]] bool changedLate(int recommended) const {
    if (finished_.empty()) {
      return false;
    }
    const int iterations = results_.experiment().iterations;
    std::set<int> late;
    for (const int arm : arms_) {
      const Results::RunHistory& history = results_.history(arm, finished_.front());
      std::for_each(history.lower_bound(iterations - iterations / 8), history.end(),
                    [&](const auto& entry) { late.insert(entry.first); });
    }
    return std::ranges::any_of(late, [&](int iteration) {
      return bestArm(finished_, Metric::SelectionIndex, iteration) != recommended;
    });
  }

  /// Pairs are held against the recommended one, which has played the same episodes.
  [[nodiscard]] std::optional<Pair> betterPair(const std::vector<ArmSummary>& rows,
                                               int recommended) const {
    const auto& own = rows[recommended].returnsAt;
    const auto bar = own.find(results_.arms()[recommended].persistence);
    if (bar == own.end()) {
      return std::nullopt;
    }
    std::optional<Pair> best;
    double highest = bar->second.mean;
    for (const int arm : arms_) {
      for (const auto& [executedAt, earned] : rows[arm].returnsAt) {
        if (exceeds(earned.mean, highest) && differs(earned, bar->second)) {
          best = {arm, executedAt};
          highest = earned.mean;
        }
      }
    }
    return best;
  }

  const Results& results_;
  std::vector<int> arms_;
  Runs finished_;
  Runs compared_;
  Runs shown_;  // Until any can be compared, all.
};

std::optional<int> betterArm(const Summary& summary) {
  const auto returnOf = [](const ArmSummary& arm) {
    return arm.values[Metric::ExpectedReturn].value_or(Estimate{-HUGE_VAL});
  };
  const auto best = std::ranges::max_element(
      summary.arms, {}, [&](const ArmSummary& arm) { return returnOf(arm).mean; });
  const Estimate own = returnOf(summary.arms[summary.recommendation->arm]);
  const BaselineSummary* baseline = bestBaseline(summary);
  const bool aloneBeatsBaseline = baseline != nullptr && own.mean < baseline->expectedReturn.mean &&
                                  baseline->expectedReturn.mean < returnOf(*best).mean;
  return differs(returnOf(*best), own) || aloneBeatsBaseline
             ? std::optional(static_cast<int>(best - summary.arms.begin()))
             : std::nullopt;
}

std::vector<BaselineSummary> summarizeBaselines(const Results& results, const Runs& runs) {
  std::vector<BaselineSummary> summaries;
  for (const auto& [name, byRun] : results.baselines()) {
    std::vector<double> samples;
    for (const auto& [run, value] : byRun) {
      if (std::ranges::binary_search(runs, run)) {
        samples.push_back(value);
      }
    }
    if (!samples.empty()) {
      // One that owes nothing to chance needs no interval.
      const bool certain = std::ranges::count(samples, samples.front()) == std::ssize(samples);
      summaries.push_back(
          {name, estimateMean(std::span(samples).first(certain ? 1 : samples.size()))});
    }
  }
  // "k = 2" comes before "k = 16".
  std::ranges::stable_sort(summaries, {}, [](const BaselineSummary& baseline) {
    return std::pair(baseline.name.substr(0, baseline.name.find('=')), baseline.name.size());
  });
  return summaries;
}

}  // namespace

Summary summarize(const Results& results) {
  Summary summary;
  summary.arms.resize(results.arms().size());
  for (int variant = 0; variant <= results.arms().back().variant; ++variant) {
    const Comparison comparison(results, variant);
    comparison.summarizeArms(summary.arms);
    if (variant == mainVariant(results.experiment())) {
      summary.baselines = summarizeBaselines(results, comparison.shownRuns());
      summary.recommendation = comparison.recommend(summary.arms);
      summary.selectionLoss = comparison.selectionLoss(summary.arms);
    }
  }
  if (summary.recommendation) {
    summary.recommendation->betterArm = betterArm(summary);
  }
  return summary;
}

const BaselineSummary* bestBaseline(const Summary& summary) {
  const auto best =
      std::ranges::max_element(summary.baselines, {}, [](const BaselineSummary& each) {
        return std::pair(!each.isHeld(), each.expectedReturn.mean);
      });
  return best == summary.baselines.end() ? nullptr : &*best;
}

std::optional<double> hertzOf(const Arm& arm, const Task& task, const Experiment& experiment) {
  return arm.method == Method::Ofvi ? std::nullopt : task.controlHertz(experiment, arm.persistence);
}

std::vector<Metric> metricsOf(const Task& task, const Experiment& experiment) {
  using enum Metric;
  if (experiment.algorithm == Algorithm::Pfqi) {
    return {ExpectedReturn, EstimatedReturn, BellmanResidual, SelectionIndex};
  }
  if (task.makeModel(experiment)->knownValues().empty()) {
    return {ExpectedReturn, EstimatedReturn, PrimitiveReturn, SimulatorSteps};
  }
  return {ExpectedReturn, EstimatedReturn, ValueError, LargestError, SimulatorSteps};
}

}  // namespace pfqi
