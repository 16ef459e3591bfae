#pragma once

#include <filesystem>

#include "core/base/read_control.hpp"
#include "core/log/log.hpp"
#include "core/log/log_source.hpp"
#include "core/log/roles.hpp"

// Minari, D4RL, and d3rlpy 1 and 2. Failures are InputErrors that name the place, but not the file.

namespace pfqi {

/// By its signature or its suffix; a folder is taken for a Minari dataset.
bool isHdf5Log(const std::filesystem::path& path);

LogPreview previewHdf5Log(const LogSource& source);
Log readHdf5Log(const LogSource& source, ReadControl& control);

}  // namespace pfqi
