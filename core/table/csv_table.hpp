#pragma once

#include "core/base/job_control.hpp"
#include "core/csv/csv_file.hpp"
#include "core/table/table.hpp"
#include "core/table/time_column.hpp"

namespace pfqi {

/// Its one part has no name yet. Failures are InputErrors that name the place, but not the file.
Table tableOf(const CsvFile& file, Calendar& calendar, JobControl& control);

}  // namespace pfqi
