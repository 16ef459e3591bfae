#pragma once

#include <span>

#include "core/task/task.hpp"

namespace pfqi {

/// In the order of the picker; the first is the default. They live as long as the program.
std::span<const Task> builtInTasks();

}  // namespace pfqi
