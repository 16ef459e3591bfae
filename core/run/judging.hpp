#pragma once

#include "core/judge/scorer.hpp"
#include "core/run/policy_archive.hpp"

namespace pfqi {

// What follows learning. Both take their policies from the result file, and leave out whatever it
// shows to be done.

/// Plays the finished policies at each k' that was added after them, as far as the archive can give
/// them, and returns their checkpoints.
std::vector<Checkpoint> completePairs(const Problem& problem, const Results& results,
                                      PolicyArchive& archive, const RunControl& control);

/// The advice of the problem's judge on the first run's final policies, or without a judge B_k's.
/// Every arm must have finished that run.
Advice makeAdvice(const Problem& problem, const Results& results, PolicyArchive& archive,
                  Scores earlier, const Scorer::Listener& scored, const RunControl& control);

}  // namespace pfqi
