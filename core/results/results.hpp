#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/experiment/experiment.hpp"
#include "core/results/checkpoint.hpp"
#include "core/results/statistics.hpp"

namespace pfqi {

/// One of the alternatives that an experiment compares.
struct Arm {
  std::string name;  ///< "k = 4"
  int persistence = 1;
  int finalIteration = 0;
};

struct CurvePoint {
  int iteration = 0;
  Estimate value;
};

/// The checkpoints of an experiment so far. The order in which they arrive changes nothing.
class Results {
 public:
  using RunHistory = std::map<int, Checkpoint>;  ///< By iteration.

  explicit Results(Experiment experiment);

  void add(const Checkpoint& checkpoint);
  void add(BaselineReturn baseline) { baselines_.push_back(std::move(baseline)); }

  [[nodiscard]] const Experiment& experiment() const { return experiment_; }
  [[nodiscard]] const std::vector<Arm>& arms() const { return arms_; }
  [[nodiscard]] const RunHistory& history(int arm, int run) const { return histories_[arm][run]; }
  [[nodiscard]] const std::vector<BaselineReturn>& baselines() const { return baselines_; }
  /// At each iteration, the mean over the runs that have reached it.
  [[nodiscard]] std::vector<CurvePoint> curve(int arm, Metric metric) const;

 private:
  Experiment experiment_;
  std::vector<Arm> arms_;
  std::vector<std::vector<RunHistory>> histories_;
  std::vector<BaselineReturn> baselines_;
};

}  // namespace pfqi
