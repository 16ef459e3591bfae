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

}  // namespace pfqi
