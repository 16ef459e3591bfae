#pragma once

#include "core/judge/scorer.hpp"

namespace pfqi {

/// A slower choice is advised if it gives up less than this share of the best one's lead over the
/// uniform policy.
inline constexpr double tolerableLoss = 0.01;

/// Races the candidates on common starts, takes the slowest that earns nearly as much as the best,
/// and scores it again on fresh starts. A candidate plays at most `episodes` of each kind. Requires
/// a candidate.
Advice advise(Scorer& scorer, std::span<const Choice> candidates, int episodes);

/// Whether the policy earns more than each baseline over ten horizons, with no discount. A trap
/// that it falls into once a day, and never leaves, hardly shows in its return.
bool endures(Judge judge, const Policy& policy, int runAt, const RunControl& control);

}  // namespace pfqi
