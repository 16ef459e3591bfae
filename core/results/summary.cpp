#include "core/results/summary.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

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

  [[nodiscard]] std::optional<Selection> select(const std::vector<ArmSummary>& rows) const {
    const auto best = bestArm(compared_, criterion());
    if (!best) {
      return std::nullopt;
    }
    const auto score = [&](int arm) {
      return rows[arm].values[criterion()].value_or(Estimate()).mean;
    };
    Selection selection{
        .arm = *best,
        .agreeingRuns = rows[*best].timesSelected,
        .runs = static_cast<int>(compared_.size()),
        .provisional = std::ssize(finished_) < results_.experiment().runs,
        .unsettled = criterion() == Metric::SelectionIndex && changedLate(*best),
    };
    std::ranges::copy_if(arms_, std::back_inserter(selection.tiedArms), [&](int arm) {
      return arm != *best && !exceeds(score(*best), score(arm));
    });
    return selection;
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
  [[nodiscard]] bool changedLate(int selected) const {
    if (finished_.empty()) {
      return false;
    }
    const int iterations = results_.experiment().learning.iterations;
    std::set<int> late;
    for (const int arm : arms_) {
      const Results::RunHistory& history = results_.history(arm, finished_.front());
      std::for_each(history.lower_bound(iterations - iterations / 8), history.end(),
                    [&](const auto& entry) { late.insert(entry.first); });
    }
    return std::ranges::any_of(late, [&](int iteration) {
      return bestArm(finished_, Metric::SelectionIndex, iteration) != selected;
    });
  }

  const Results& results_;
  std::vector<int> arms_;
  Runs finished_;
  Runs compared_;
  Runs shown_;  // Until any can be compared, all.
};

/// Every choice that the simulator has played: the pairs, and without them each policy at its own
/// k.
std::vector<ChoiceReturn> playedChoices(const Results& results, const Summary& summary) {
  std::vector<ChoiceReturn> played;
  for (int arm = 0; arm < std::ssize(summary.arms); ++arm) {
    const ArmSummary& own = summary.arms[arm];
    for (const auto& [runAt, earned] : own.returnsAt) {
      played.push_back({{arm, runAt}, earned});
    }
    if (const auto& earned = own.values[Metric::ExpectedReturn]; earned && own.returnsAt.empty()) {
      played.push_back({{arm, results.arms()[arm].persistence}, *earned});
    }
  }
  return played;
}

std::optional<ChoiceReturn> betterChoice(const Results& results, const Summary& summary) {
  const int arm = summary.selection->arm;
  const Choice selected{arm, results.arms()[arm].persistence};
  const std::vector<ChoiceReturn> played = playedChoices(results, summary);
  const auto own = std::ranges::find(played, selected, &ChoiceReturn::choice);
  if (own == played.end()) {
    return std::nullopt;
  }
  if (const Advice& advice = *summary.advice; advice.judge != JudgeKind::Index && advice.earned) {
    const bool better = advice.choice != selected && exceeds(advice.earned->mean, own->earned.mean);
    return better ? std::optional(ChoiceReturn{advice.choice, *advice.earned}) : std::nullopt;
  }
  std::optional<ChoiceReturn> best;
  for (const ChoiceReturn& each : played) {
    if (exceeds(each.earned.mean, best.value_or(*own).earned.mean) &&
        !matches(own->earned, each.earned)) {
      best = each;
    }
  }
  return best;
}

std::vector<BaselineEstimate> summarizeBaselines(const Results& results, const Runs& runs) {
  std::vector<BaselineEstimate> summaries;
  for (const auto& [baseline, byRun] : results.baselines()) {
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
          {baseline, estimateMean(std::span(samples).first(certain ? 1 : samples.size()))});
    }
  }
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
      summary.selection = comparison.select(summary.arms);
      summary.selectionLoss = comparison.selectionLoss(summary.arms);
    }
  }
  if (summary.selection) {
    summary.advice = results.advice() ? *results.advice() : adviceOfIndex(results, summary);
    if (results.doubt() && summary.advice->verdict == Verdict::Unchecked) {
      summary.advice->castDoubt(*results.doubt());
    }
    summary.provisional = !results.isFinished();
    summary.betterChoice = betterChoice(results, summary);
  }
  return summary;
}

Advice adviceOfIndex(const Results& results, const Summary& summary) {
  const int arm = summary.selection.value().arm;
  Advice advice{.choice = {arm, results.arms()[arm].persistence},
                .earned = summary.arms[arm].values[Metric::ExpectedReturn]};
  advice.baselines = summary.baselines;
  std::map<int, ChoiceReturn> bestAtRate;
  for (const ChoiceReturn& each : playedChoices(results, summary)) {
    if (results.arms()[each.choice.arm].variant == results.arms()[arm].variant) {
      ChoiceReturn& best = bestAtRate.try_emplace(each.choice.runAt, each).first->second;
      best = each.earned.mean > best.earned.mean ? each : best;
    }
  }
  for (const auto& [runAt, best] : bestAtRate) {
    advice.rates.push_back(best);
  }
  return advice;
}

}  // namespace pfqi
