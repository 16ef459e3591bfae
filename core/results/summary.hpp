#pragma once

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
};

struct BaselineSummary {
  std::string name;
  Estimate expectedReturn;
};

struct Recommendation {
  int arm = 0;  ///< The highest mean B_k; the smaller k among equals.
  int agreeingRuns = 0;
  int runs = 0;              ///< The runs that it rests on.
  bool provisional = false;  ///< Some arm or run has not finished.
  bool tied = false;         ///< Rounding is all that parts the arms' B_k.
  bool unsettled = false;    ///< The choice changed late in training.
};

/// The results table. It rests on the runs in which every arm has finished or, until there is one,
/// on the latest checkpoints of the runs under way.
struct Summary {
  std::vector<ArmSummary> arms;
  std::vector<BaselineSummary> baselines;
  std::optional<Recommendation> recommendation;  ///< Empty until a run has reached every arm.
  /// The mean expected return of the best k less that of the k that a run selects.
  std::optional<Estimate> selectionLoss;
};

Summary summarize(const Results& results);

/// "Recommended: k = 4 (12.5 Hz). Highest B_k in 3 of 3 runs.", with any reservation.
std::string recommendationText(const Recommendation& recommendation, const Results& results,
                               const Task& task);
/// " It earns 0.0021; Buy and hold -0.0003; ...", or nothing if there are no baselines.
std::string baselineText(const Summary& summary);
/// "12.5 Hz", or for whole minutes "every 4 min".
std::string frequencyText(double hertz);
/// "239.5 ± 12.1", with digits that suit the size of the numbers.
std::string estimateText(const Estimate& estimate);

}  // namespace pfqi
