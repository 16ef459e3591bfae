#include "core/results/results.hpp"

#include <utility>

#include <fmt/format.h>

namespace pfqi {

Results::Results(Experiment experiment) : experiment_(std::move(experiment)) {
  for (const int persistence : experiment_.persistences) {
    arms_.push_back(
        {fmt::format("k = {}", persistence), persistence, experiment_.finalIteration(persistence)});
    histories_.emplace_back(experiment_.runs);
  }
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
    points.push_back({iteration, estimateMean(samples)});
  }
  return points;
}

}  // namespace pfqi
