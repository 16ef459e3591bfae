#pragma once

#include "core/base/read_control.hpp"
#include "core/log/log.hpp"
#include "core/log/log_source.hpp"
#include "core/log/roles.hpp"
#include "core/simulator/spaces.hpp"

// Failures are InputErrors that name the file, the place and the cause.

namespace pfqi {

/// Reads only the start of the log, and works even if a role is missing.
LogPreview previewLog(const LogSource& source);
/// Gives even a log with an obstacle, to be looked at.
Log inspectLog(const LogSource& source, ReadControl& control);
/// Refuses a log with an obstacle.
Log readLog(const LogSource& source, ReadControl& control);

/// Gives the log the actions of a task, whose state it must have.
void attach(Log& log, const Spaces& spaces, std::string_view task);

}  // namespace pfqi
