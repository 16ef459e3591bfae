#pragma once

#include "core/task/task.hpp"

namespace pfqi {

/// Gymnasium's Hopper-v4, with each control cut to three levels, and half its frame skip.
Task hopperTask();

}  // namespace pfqi
