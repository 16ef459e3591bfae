#pragma once

#include <filesystem>

#include "core/base/job_control.hpp"
#include "core/csv/csv_file.hpp"
#include "core/table/table.hpp"
#include "core/table/time_column.hpp"

// The list of the formats that are read, and of those that are only known by name. Failures are
// InputErrors that name the place, but not the file.

namespace pfqi {

/// The table of one file, whose name it lacks. A format that is not read is refused by its name.
Table readFile(const std::filesystem::path& path, Calendar& calendar, JobControl& control);

/// The rows of a text file or a workbook, for a reader that has its own rules for cells.
CsvFile openAsText(const std::filesystem::path& path, JobControl& control);

/// Whether its suffix is that of a format which is read.
bool isNamedAsTable(const std::filesystem::path& path);
/// Whether its start or its suffix is that of any format in the list.
bool isKnownFormat(const std::filesystem::path& path);

}  // namespace pfqi
