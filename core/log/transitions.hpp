#pragma once

#include <vector>

#include "core/log/sheet.hpp"

namespace pfqi {

/// Fills the batch but for its actions, names every row that gives no transition, and returns the
/// row behind each one.
std::vector<RowIndex> makeTransitions(Sheet& sheet, Batch& batch);

}  // namespace pfqi
