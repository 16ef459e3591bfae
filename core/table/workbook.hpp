#pragma once

#include <filesystem>
#include <string>

#include "core/base/job_control.hpp"
#include "core/csv/csv_file.hpp"

namespace pfqi {

/// A sheet as text, so that its titles, header and cells are read by the rules for CSV.
struct Worksheet {
  CsvFile text;         ///< Its lines are the sheet's rows.
  std::string reading;  ///< Which sheet it is, if there are several.
};

/// The first visible sheet of an .xlsx file that holds a table of numbers. Failures are InputErrors
/// that do not name the file.
Worksheet readWorkbook(const std::filesystem::path& path, JobControl& control);

}  // namespace pfqi
