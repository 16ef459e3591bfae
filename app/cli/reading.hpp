#pragma once

#include <functional>
#include <string>

#include "core/base/read_control.hpp"
#include "core/log/examination.hpp"
#include "core/log/log_source.hpp"

namespace pfqi::cli {

/// Calls `read`, with progress on a terminal, until it ends or Ctrl-C stops it. A LogRefusal
/// becomes an InputError that names flags.
void followReading(const LogSource& source, const std::function<void(ReadControl&)>& read);

/// The message, then its place in a formula and the flags for each answer, in lines.
std::string obstacleText(const Obstacle& obstacle, const LogSource& source);

}  // namespace pfqi::cli
