#pragma once

#include "core/task/task.hpp"

namespace pfqi {

Task gridWorldTask();

}  // namespace pfqi
