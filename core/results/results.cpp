#include "core/results/results.hpp"

#include <utility>

namespace pfqi {

Results::Results(Experiment experiment)
    : experiment_(std::move(experiment)),
      arms_(armsOf(experiment_)),
      histories_(arms_.size(), std::vector<RunHistory>(experiment_.runs)) {}

Results Results::extendedTo(const Experiment& larger) const {
  if (larger == experiment_) {
    return *this;
  }
  Results extended(larger);
  for (Checkpoint& checkpoint : checkpoints()) {
    checkpoint.arm = findArm(extended.arms_, arms_[checkpoint.arm]);
    extended.add(checkpoint);
  }
  extended.baselines_ = baselines_;
  extended.doubt_ = doubt_;
  return extended;
}

bool Results::isLearned(Shard shard) const {
  for (int arm = 0; arm < std::ssize(arms_); ++arm) {
    for (int run = 0; run < experiment_.runs; ++run) {
      if (shard.has(run) && !isFinished(arm, run)) {
        return false;
      }
    }
  }
  return true;
}

std::vector<Checkpoint> Results::checkpoints() const {
  std::vector<Checkpoint> all;
  for (const std::vector<RunHistory>& byRun : histories_) {
    for (const RunHistory& history : byRun) {
      for (const auto& [iteration, checkpoint] : history) {
        all.push_back(checkpoint);
      }
    }
  }
  return all;
}

std::vector<BaselineReturn> Results::baselineReturns() const {
  std::vector<BaselineReturn> all;
  for (const auto& [baseline, byRun] : baselines_) {
    for (const auto& [run, value] : byRun) {
      all.push_back({baseline, run, value});
    }
  }
  return all;
}

void Results::add(const Checkpoint& checkpoint) {
  histories_.at(checkpoint.arm).at(checkpoint.run)[checkpoint.iteration] = checkpoint;
}

std::vector<CurvePoint> Results::curve(int arm, Metric metric) const {
  std::map<int, std::vector<double>> samplesByIteration;
  for (const RunHistory& history : histories_[arm]) {
    for (const auto& [iteration, checkpoint] : history) {
      if (const auto& value = checkpoint.values[metric]) {
        samplesByIteration[iteration].push_back(*value);
      }
    }
  }
  std::vector<CurvePoint> points;
  points.reserve(samplesByIteration.size());
  for (const auto& [iteration, samples] : samplesByIteration) {
    points.push_back({static_cast<double>(iteration), estimateMean(samples), iteration});
  }
  return points;
}

}  // namespace pfqi
