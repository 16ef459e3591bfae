#pragma once

#include "core/log/sheet.hpp"

namespace pfqi {

/// Gives each column the role that its file's layout, its name or its values tell, and then the
/// one that the user chose.
void assignRoles(Sheet& sheet);

/// Refuses a column that cannot serve in its role, and two that have a role that only one can have.
void requireUsableColumns(const Sheet& sheet);
/// Refuses a log with no state, no action or no reward.
void requireRoles(const Sheet& sheet);

/// Finds the column, if the log has one, that holds each value of the state one step later.
void pairNextColumns(Sheet& sheet);

}  // namespace pfqi
