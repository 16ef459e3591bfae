#pragma once

#include <vector>

#include "core/problem/problem.hpp"
#include "core/regression/q_function.hpp"
#include "core/results/checkpoint.hpp"

namespace pfqi {

// What the problem's evaluator measures. Within a run, every policy plays from the same starts.
// Without an evaluator, these do nothing.

/// Adds the returns of this policy to its checkpoint.
void evaluate(const Problem& problem, const std::shared_ptr<const QFunction>& q,
              Checkpoint& checkpoint, const RunControl& control);

/// The k' at which the policy of this final checkpoint has yet to be played.
std::vector<int> missingPairs(const Problem& problem, const Checkpoint& checkpoint);

void evaluateMissingPairs(const Problem& problem, const std::shared_ptr<const QFunction>& q,
                          Checkpoint& checkpoint, const RunControl& control);

std::vector<BaselineReturn> evaluateBaselines(const Problem& problem, int run,
                                              const RunControl& control);

}  // namespace pfqi
