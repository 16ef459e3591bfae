#pragma once

#include "core/task/task.hpp"

namespace pfqi::inventory {

Task task();

}  // namespace pfqi::inventory
