#pragma once

#include <functional>
#include <string_view>

#include "core/base/job_control.hpp"

namespace pfqi::cli {

/// Calls `job`, with progress on a terminal, until it ends or Ctrl-C stops it. `doing` is a word
/// such as "Reading".
void followJob(std::string_view doing, const std::function<void(JobControl&)>& job);

}  // namespace pfqi::cli
