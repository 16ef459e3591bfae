#pragma once

#include "core/base/read_control.hpp"
#include "core/log/log.hpp"
#include "core/log/roles.hpp"
#include "core/task/task.hpp"

// Failures are InputErrors that name the file, the place and the cause.

namespace pfqi {

/// Reads only the start of the inputs' log, and works even if a role is missing.
LogPreview previewLog(const Inputs& inputs);
/// Gives even a log with an obstacle, to be looked at.
Log inspectLog(const Inputs& inputs, ReadControl& control);
/// With a task, the log must have its shape, and takes its actions.
Log readLog(const Inputs& inputs, const Task* attached, ReadControl& control);

}  // namespace pfqi
