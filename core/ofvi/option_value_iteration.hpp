#pragma once

#include <cstdint>

#include "core/base/run_control.hpp"
#include "core/ofvi/generative_model.hpp"

namespace pfqi {

/// One iteration of Options Fitted Value Iteration (Mann and Mannor, 2014): replaces the
/// lookahead's V by the next, fitted at `states` fresh states. Each draws from `stream` with its
/// own number added to the index. Returns the number of steps simulated.
std::int64_t iterateValues(const GenerativeModel& model, Lookahead& lookahead, int states,
                           const StreamKey& stream, const RunControl& control);

}  // namespace pfqi
