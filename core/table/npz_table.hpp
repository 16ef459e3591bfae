#pragma once

#include <filesystem>

#include "core/base/job_control.hpp"
#include "core/table/table.hpp"

namespace pfqi {

/// NumPy's arrays of numbers, flags and dates. Objects are never unpickled. Failures are
/// InputErrors that do not name the file.
Table readNpz(const std::filesystem::path& path, JobControl& control);

}  // namespace pfqi
