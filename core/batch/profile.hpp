#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/base/run_control.hpp"
#include "core/batch/batch.hpp"

namespace pfqi {

struct BatchCounts {
  std::size_t terminals = 0;
  double rewardSum = 0;
  std::vector<std::size_t> byAction;
};

BatchCounts countsOf(const Batch& batch);
/// "9,000 transitions in 400 episodes: 398 ended in a terminal state, and 2 truncated."
std::string countsText(const Batch& batch, const BatchCounts& counts);

/// For how many steps each action was kept.
std::vector<int> holdsOf(const Batch& batch);

struct Histogram {
  std::string title;
  double low = 0;  ///< The least and the greatest value.
  double high = 0;
  /// Bins of equal width from `low` to `high`, or one for each label.
  std::vector<std::size_t> counts;
  std::vector<std::string> labels;
};

/// Rewards, episode lengths, actions and how long they were held, then each state value.
std::vector<Histogram> histogramsOf(const Batch& batch, std::span<const std::string> stateNames,
                                    const RunControl& control);

}  // namespace pfqi
