#pragma once

#include "core/task/task.hpp"

namespace pfqi {

/// Gymnasium's Swimmer-v4, with each control cut to three levels.
Task swimmerTask();

}  // namespace pfqi
