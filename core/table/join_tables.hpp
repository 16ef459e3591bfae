#pragma once

#include <vector>

#include "core/table/table.hpp"

namespace pfqi {

/// The rows of tables of one part each, one after another. Columns are matched by name, or by place
/// if they have none, and one that a file lacks is missing there. Throws InputError.
Table joinTables(std::vector<Table> tables);

}  // namespace pfqi
