#pragma once

#include <span>
#include <vector>

#include "core/base/run_control.hpp"
#include "core/exact/finite_mdp.hpp"

namespace pfqi {

/// What a persistence really costs. A loss is a mean over all states and actions, and pi is the
/// base task's optimal policy.
struct ExactPersistence {
  int persistence = 1;
  double optimalReturn = 0;  ///< V*_k, from the task's starts.
  double optimalLoss = 0;    ///< |Q* - Q*_k|
  double policyLoss = 0;     ///< |Q^pi - Q^pi_k|, which is no less.
  double bound = 0;          ///< That of Theorem 4.1, which is no less again.
};

std::vector<ExactPersistence> solveExactly(const FiniteMdp& mdp, double gamma,
                                           std::span<const int> persistences,
                                           const RunControl& control);

}  // namespace pfqi
