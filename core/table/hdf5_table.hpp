#pragma once

#include <filesystem>

#include "core/base/job_control.hpp"
#include "core/table/table.hpp"

namespace pfqi {

/// The layouts of Minari, D4RL, and d3rlpy 1 and 2 fix the columns' roles. Any other file gives its
/// arrays as they are. Failures are InputErrors that name the place, but not the file.
Table readHdf5(const std::filesystem::path& path, JobControl& control);

}  // namespace pfqi
