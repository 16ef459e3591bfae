#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/results/results.hpp"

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

/// The paper's answer, from the batch alone.
struct Selection {
  int arm = 0;  ///< The highest mean B_k, or under OFVI return; the first among equals.
  int agreeingRuns = 0;
  int runs = 0;               ///< The runs that it rests on.
  bool provisional = false;   ///< Some arm or run has not finished.
  bool unsettled = false;     ///< It changed late in training.
  std::vector<int> tiedArms;  ///< The others that only rounding parts from it.
};

/// The results table. Each variant rests on the runs in which all its arms have finished or, until
/// there is one, on the latest checkpoints of the runs under way.
struct Summary {
  std::vector<ArmSummary> arms;
  std::vector<BaselineEstimate> baselines;

  // The rest is of the main variant, and empty until a run has reached every arm.
  std::optional<Selection> selection;
  /// The mean expected return of the best k less that of the k that a run selects.
  std::optional<Estimate> selectionLoss;
  /// The result's own or, until it has that, the selection as unchecked advice.
  std::optional<Advice> advice;
  bool provisional = true;  ///< Learning or judging has not ended.
  /// What earns more than the selection: the judge's choice, or without a judge the best that has
  /// been played, of those that it does not match.
  std::optional<ChoiceReturn> betterChoice;
};

Summary summarize(const Results& results);

/// The selection as advice, with whatever a simulator has measured of it. Requires a selection.
Advice adviceOfIndex(const Results& results, const Summary& summary);

}  // namespace pfqi
