#pragma once

#include "core/task/task.hpp"

namespace pfqi {

/// Gymnasium's Walker2d-v4, with each control cut to three levels, and half its frame skip.
Task walker2dTask();

}  // namespace pfqi
