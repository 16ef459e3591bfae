#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/results/results.hpp"
#include "core/task/task.hpp"

namespace pfqi {

struct ArmSummary {
  /// Where the values were taken, in the run that is furthest behind; 0 before any checkpoint.
  int iteration = 0;
  ByMetric<std::optional<Estimate>> values;
  int timesSelected = 0;
  int runs = 0;  ///< In which the arms of its variant are compared.
  /// Its expected return is its variant's best, or Welch's test does not separate it from that.
  bool amongBest = false;
  std::map<int, Estimate> returnsAt;  ///< By the persistence k' that it is run at.
};

struct BaselineSummary {
  std::string name;
  Estimate expectedReturn;

  /// It is the uniform policy at a k above 1, which only the study of exploration needs.
  [[nodiscard]] bool isHeld() const { return name.find('=') != std::string::npos; }
};

/// A policy, and the persistence k' that it is run at.
struct Pair {
  int arm = 0;
  int executedAt = 1;
};

struct Recommendation {
  int arm = 0;  ///< The highest mean B_k, or under OFVI return; the first among equals.
  int agreeingRuns = 0;
  int runs = 0;              ///< The runs that it rests on.
  bool provisional = false;  ///< Some arm or run has not finished.
  bool tied = false;         ///< Rounding is all that parts the arms.
  bool unsettled = false;    ///< The choice changed late in training.
  /// The best of the pairs that earn more, by Welch's test.
  std::optional<Pair> betterPair;
  /// The arm of any variant that earns most, if by Welch's test it earns more, or if only it beats
  /// the baselines.
  std::optional<int> betterArm;
};

/// The results table. Each variant rests on the runs in which all its arms have finished or, until
/// there is one, on the latest checkpoints of the runs under way.
struct Summary {
  std::vector<ArmSummary> arms;
  std::vector<BaselineSummary> baselines;
  // These two are of the main variant.
  std::optional<Recommendation> recommendation;  ///< Empty until a run has reached every arm.
  /// The mean expected return of the best k less that of the k that a run selects.
  std::optional<Estimate> selectionLoss;
};

Summary summarize(const Results& results);

/// The metrics that this experiment measures, in the order of its table.
std::vector<Metric> metricsOf(const Task& task, const Experiment& experiment);

/// How often it decides, if that is known and constant.
std::optional<double> hertzOf(const Arm& arm, const Task& task, const Experiment& experiment);

/// "Uniform policy", and for a held one "Uniform policy, k = 4".
std::string uniformName(int persistence);

/// The baseline that earns most, of those that act at every step; null if there is none.
const BaselineSummary* bestBaseline(const Summary& summary);

/// "Recommended: k = 4 (12.5 Hz). Highest B_k in 3 of 3 runs.", with any reservation, what the
/// best baseline earns and any pair that does better. Requires a recommendation.
std::string verdictText(const Summary& summary, const Results& results, const Task& task);
/// A sentence on the selection loss, which must exist.
std::string selectionLossText(const Summary& summary);
/// "12.5 Hz", or for whole minutes "every 4 min".
std::string frequencyText(double hertz);
/// "239.5 ± 12.1", with digits that suit the size of the numbers.
std::string estimateText(const Estimate& estimate);

}  // namespace pfqi
