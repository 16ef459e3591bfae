#pragma once

#include <string>
#include <string_view>

#include "core/base/job_control.hpp"
#include "core/log/examination.hpp"
#include "core/log/log.hpp"
#include "core/log/log_source.hpp"
#include "core/simulator/spaces.hpp"
#include "core/table/table.hpp"

namespace pfqi {

/// Depends only on the files, the date order and the time zone. Throws InputError.
Table readLogTable(const LogSource& source, JobControl& control);
/// Never throws InputError: whatever is wrong is the obstacle.
Examination examineLog(const Table& table, const LogSource& source, JobControl& control);

/// Both at once. Throws InputError, which for an obstacle is a LogRefusal.
Log readLog(const LogSource& source, JobControl& control);
/// The obstacle, with the files named before its message.
LogRefusal refusalOf(const LogSource& source, Obstacle obstacle);

/// Gives the log the actions of a task, whose state it must have. Throws InputError.
void attach(Log& log, const Spaces& spaces, std::string_view task);

}  // namespace pfqi
