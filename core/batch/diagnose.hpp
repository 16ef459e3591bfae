#pragma once

#include <string>
#include <vector>

#include "core/batch/batch.hpp"

namespace pfqi {

/// Whether at least a quarter of the steps that do not end the task are followed by the step from
/// their next state.
bool formsTrajectories(const Batch& batch);

/// Those that were taken, but too seldom for anything to be known of them.
std::vector<Action> rareActions(const Batch& batch);

/// "\"boost\" (1 time), \"11\" (2 times)"
std::string actionCountsText(const Batch& batch, std::span<const Action> actions);

/// One sentence for each reason why this batch cannot support a good answer.
std::vector<std::string> diagnose(const Batch& batch, Layout layout);

}  // namespace pfqi
