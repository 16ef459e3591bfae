#include "ui/viewer/contestant.hpp"

#include "core/results/figure.hpp"

namespace pfqi {

std::vector<Contestant> contestantsOf(const Problem& problem) {
  std::vector<Contestant> all;
  for (const Arm& arm : problem.arms) {
    all.push_back({arm.name, arm.hue, arm.persistence});
  }
  if (!problem.evaluator) {
    return all;
  }
  for (const auto& [baseline, policy] : problem.evaluator->baselines) {
    // A pane has its own k'.
    if (baseline.persistence == 1) {
      all.push_back({baseline.name(), neutralHue, 1, baseline.kind, policy});
    }
  }
  return all;
}

}  // namespace pfqi
