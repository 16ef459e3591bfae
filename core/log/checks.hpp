#pragma once

#include "core/log/sheet.hpp"

// What keeps a log from being misread in silence. A check names what it finds, and then mends it,
// leaves it, or asks.

namespace pfqi {

enum class CheckStage {
  Cells,  ///< The columns have their roles.
  Steps,  ///< The rows are in episodes, and have their rewards.
};

/// `isRead` tells, by column, whether a formula reads it.
void runChecks(Sheet& sheet, CheckStage stage, const std::vector<bool>& isRead);

}  // namespace pfqi
