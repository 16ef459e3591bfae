#pragma once

#include "core/task/task.hpp"

namespace pfqi {

/// Gymnasium's LunarLander-v3, with discrete actions and no wind.
Task lunarLanderTask();

}  // namespace pfqi
