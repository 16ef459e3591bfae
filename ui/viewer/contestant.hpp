#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/problem/problem.hpp"

namespace pfqi {

/// What a pane can play: an arm's policy, a baseline, or the small tree that is to be deployed.
struct Contestant {
  std::string name;
  int hue = 0;
  int persistence = 1;                 ///< At which it runs, unless it is given another.
  std::optional<Baseline::Kind> kind;  ///< Of a baseline.
  Policy baseline;
};

/// The arms, each at its own position, and then the evaluator's baselines.
std::vector<Contestant> contestantsOf(const Problem& problem);

}  // namespace pfqi
