#pragma once

#include <vector>

#include "core/simulator/action_set.hpp"

namespace pfqi {

/// A task given whole, as tables.
struct FiniteMdp {
  struct Outcome {
    double probability = 1;
    int next = 0;
    double reward = 0;
    bool terminal = false;  ///< Nothing follows `next`.
  };

  std::vector<double> starts;  ///< The probability of each state.
  /// outcomes[state][action], whose probabilities add up to 1.
  std::vector<std::vector<std::vector<Outcome>>> outcomes;

  [[nodiscard]] int states() const { return static_cast<int>(outcomes.size()); }
  [[nodiscard]] int actions() const { return static_cast<int>(outcomes.front().size()); }
};

}  // namespace pfqi
