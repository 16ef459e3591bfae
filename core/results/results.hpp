#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/experiment/arms.hpp"
#include "core/experiment/shard.hpp"
#include "core/results/checkpoint.hpp"
#include "core/results/statistics.hpp"

namespace pfqi {

struct CurvePoint {
  double x = 0;
  Estimate value;
  int iteration = 0;  ///< On a learning curve, the checkpoint that it comes from.
};

/// The checkpoints of an experiment so far. The order in which they arrive changes nothing, and
/// neither does one that arrives again.
class Results {
 public:
  using RunHistory = std::map<int, Checkpoint>;  ///< By iteration.

  explicit Results(Experiment experiment);

  void add(const Checkpoint& checkpoint);
  void add(const BaselineReturn& baseline) {
    baselines_[baseline.name][baseline.run] = baseline.value;
  }

  [[nodiscard]] const Experiment& experiment() const { return experiment_; }
  [[nodiscard]] const std::vector<Arm>& arms() const { return arms_; }
  [[nodiscard]] const RunHistory& history(int arm, int run) const { return histories_[arm][run]; }
  [[nodiscard]] bool isFinished(int arm, int run) const {
    return history(arm, run).contains(arms_[arm].finalIteration);
  }
  /// Whether every arm is, in each of the shard's runs.
  [[nodiscard]] bool isFinished(Shard shard = {}) const;
  [[nodiscard]] std::vector<Checkpoint> checkpoints() const;
  [[nodiscard]] std::vector<BaselineReturn> baselineReturns() const;
  /// By name and run.
  [[nodiscard]] const std::map<std::string, std::map<int, double>>& baselines() const {
    return baselines_;
  }
  /// At each iteration, the mean over the runs that have reached it.
  [[nodiscard]] std::vector<CurvePoint> curve(int arm, Metric metric) const;

 private:
  Experiment experiment_;
  std::vector<Arm> arms_;
  std::vector<std::vector<RunHistory>> histories_;
  std::map<std::string, std::map<int, double>> baselines_;
};

}  // namespace pfqi
