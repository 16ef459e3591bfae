#pragma once

#include <functional>
#include <string>

#include "core/base/job_control.hpp"
#include "core/log/examination.hpp"
#include "core/log/log_source.hpp"

namespace pfqi::cli {

/// Follows `read` as a job. A LogRefusal becomes an InputError that names flags.
void followReading(const LogSource& source, const std::function<void(JobControl&)>& read,
                   std::string_view doing = "Reading");

/// The message, then its place in a formula and the flags for each answer, in lines.
std::string obstacleText(const Obstacle& obstacle, const LogSource& source);

}  // namespace pfqi::cli
