#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/judge/baseline.hpp"
#include "core/learner/metric.hpp"

namespace pfqi {

/// The metrics of one arm and run at one iteration.
struct Checkpoint {
  int arm = 0;  ///< A position among the experiment's arms.
  int run = 0;
  int iteration = 0;
  ByMetric<std::optional<double>> values;  ///< Empty where a metric does not apply.
  /// At the last checkpoint, what the policy earns at each persistence k' that it is run at.
  std::map<int, double> returnsAt;

  bool operator==(const Checkpoint&) const = default;
};

/// What a baseline earns from the starts that score one run.
struct BaselineReturn {
  Baseline baseline;
  int run = 0;
  double value = 0;

  bool operator==(const BaselineReturn&) const = default;
};

/// Something that a reader of the results should know.
struct Note {
  std::string text;
  std::optional<int> run;  ///< Empty if it is on the whole experiment.

  bool operator==(const Note&) const = default;
};

}  // namespace pfqi
