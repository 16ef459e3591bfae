#pragma once

#include "core/task/task.hpp"

namespace pfqi {

/// A smooth, noisy, nonlinear system of any shape, whose episodes last 100 steps. It has `controls`
/// inputs of `levels` values each.
Task generatedTask(int stateSize, int controls, int levels);

}  // namespace pfqi
