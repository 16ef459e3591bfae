#pragma once

#include "core/log/sheet.hpp"

// Where the episodes of a sheet end, once its rows are in order.

namespace pfqi {

/// Heeds the flags in the columns from `first` to before `last`.
void endAtFlags(Sheet& sheet, std::size_t first, std::size_t last);
/// Where rows are missing, the following one is not a row's successor. It also finds the time step.
void endAtGaps(Sheet& sheet);
/// Where a row does not start at the last one's next state, unless a column names the episodes.
void endAtBrokenChains(Sheet& sheet);
void endAtLength(Sheet& sheet);

/// Whether the following row starts at this one's next state. Requires next states.
bool chainsOn(const Sheet& sheet, std::size_t row);

}  // namespace pfqi
