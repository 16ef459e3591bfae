#include "core/batch/diagnose.hpp"

#include <algorithm>

namespace pfqi {

std::vector<std::string> diagnose(const Batch& batch) {
  std::vector<std::string> findings;
  if (std::ranges::all_of(batch.transitions, [&](const Transition& transition) {
        return !transition.terminal && transition.reward == batch.transitions.front().reward;
      })) {
    findings.emplace_back(
        "Every reward in the batch is the same and no episode ends, so there is nothing to learn. "
        "Collect more episodes, or raise the sampling persistence.");
  }
  return findings;
}

}  // namespace pfqi
