#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "core/base/job_control.hpp"
#include "core/table/table.hpp"
#include "core/table/table_source.hpp"

namespace pfqi {

/// The rows of the files, one file after another, with their columns matched by name. Throws
/// InputError with the file, the place and the cause.
Table readTable(const TableSource& source, JobControl& control);

/// "line 6", or "line 6 of day2.csv"
std::string placeOf(const Table& table, std::size_t row);

}  // namespace pfqi
