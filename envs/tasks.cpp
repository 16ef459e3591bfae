#include "envs/tasks.hpp"

#include <array>

#include "envs/acrobot/acrobot.hpp"
#include "envs/cartpole/cartpole.hpp"
#include "envs/mountain_car/mountain_car.hpp"
#include "envs/pendulum/pendulum.hpp"

namespace pfqi {

std::span<const Task> builtInTasks() {
  static const std::array tasks{
      Cartpole::task(),
      MountainCar::task(),
      Pendulum::task(),
      Acrobot::task(),
  };
  return tasks;
}

}  // namespace pfqi
