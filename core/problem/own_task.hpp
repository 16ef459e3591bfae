#pragma once

#include "core/outside/own_simulator.hpp"
#include "core/task/task.hpp"

namespace pfqi {

/// The user's simulator as a task, with presets that suit its episodes and its speed.
Task taskOf(const std::shared_ptr<const OwnSimulator>& simulator);

}  // namespace pfqi
