#pragma once

#include <array>
#include <cstdint>

#include "core/ofvi/generative_model.hpp"
#include "envs/inventory/warehouse.hpp"

namespace pfqi::inventory {

/// "wait" has an option for each commodity and each level 0, 25 .. 475, which lasts at most a year.
inline constexpr int longestWait = periods;
/// "rule" has one for each of these.
inline constexpr std::array ruleDurations{2, 4, 8, 16};

/// GenerativeModel::estimate, where the j-th execution of every option meets the same demands. One
/// simulated path then serves a whole set of options, and counts once.
std::int64_t estimateOnSharedPaths(const Lookahead& lookahead, const Warehouse& start,
                                   RandomStream& random, std::span<double> q);

}  // namespace pfqi::inventory
