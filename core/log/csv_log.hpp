#pragma once

#include "core/base/read_control.hpp"
#include "core/log/log.hpp"
#include "core/log/log_source.hpp"
#include "core/log/roles.hpp"

// Failures are InputErrors that name the place, but not the file.

namespace pfqi {

LogPreview previewCsvLog(const LogSource& source);
Log readCsvLog(const LogSource& source, ReadControl& control);

}  // namespace pfqi
