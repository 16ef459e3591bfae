#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/base/statistics.hpp"
#include "core/experiment/arms.hpp"
#include "core/experiment/shard.hpp"
#include "core/judge/advice.hpp"
#include "core/results/checkpoint.hpp"

namespace pfqi {

struct CurvePoint {
  double x = 0;
  Estimate value;
  int iteration = 0;             ///< On a learning curve, the checkpoint that it comes from.
  std::optional<Choice> choice;  ///< On a curve over several policies, the one that it is of.
};

/// The checkpoints of an experiment so far. The order in which they arrive changes nothing, and
/// neither does one that arrives again.
class Results {
 public:
  using RunHistory = std::map<int, Checkpoint>;  ///< By iteration.

  explicit Results(Experiment experiment);

  void add(const Checkpoint& checkpoint);
  void add(const BaselineReturn& baseline) {
    baselines_[baseline.baseline][baseline.run] = baseline.value;
  }

  /// Makes B_k's advice unproven, and so any that stands in for a judge's.
  void setDoubt(std::optional<Doubt> doubt) { doubt_ = doubt; }
  [[nodiscard]] const std::optional<Doubt>& doubt() const { return doubt_; }
  void setAdvice(Advice advice) { advice_ = std::move(advice); }

  /// With room for the runs and arms of an experiment that includes this one. If that differs, the
  /// advice has to be made again.
  [[nodiscard]] Results extendedTo(const Experiment& larger) const;

  [[nodiscard]] const Experiment& experiment() const { return experiment_; }
  [[nodiscard]] const std::vector<Arm>& arms() const { return arms_; }
  [[nodiscard]] const RunHistory& history(int arm, int run) const { return histories_[arm][run]; }
  [[nodiscard]] bool isFinished(int arm, int run) const {
    return history(arm, run).contains(arms_[arm].finalIteration);
  }
  /// Whether every arm is, in each of the shard's runs.
  [[nodiscard]] bool isLearned(Shard shard = {}) const;
  /// And whether there is advice too, if the shard has the first run, whose policies are judged.
  [[nodiscard]] bool isFinished(Shard shard = {}) const {
    return isLearned(shard) && (advice_ || !shard.has(0));
  }
  /// Empty until learning and judging have ended.
  [[nodiscard]] const std::optional<Advice>& advice() const { return advice_; }
  [[nodiscard]] std::vector<Checkpoint> checkpoints() const;
  [[nodiscard]] std::vector<BaselineReturn> baselineReturns() const;
  /// By baseline and run.
  [[nodiscard]] const std::map<Baseline, std::map<int, double>>& baselines() const {
    return baselines_;
  }
  /// At each iteration, the mean over the runs that have reached it.
  [[nodiscard]] std::vector<CurvePoint> curve(int arm, Metric metric) const;

 private:
  Experiment experiment_;
  std::vector<Arm> arms_;
  std::vector<std::vector<RunHistory>> histories_;
  std::map<Baseline, std::map<int, double>> baselines_;
  std::optional<Advice> advice_;
  std::optional<Doubt> doubt_;
};

}  // namespace pfqi
