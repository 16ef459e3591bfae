#include "envs/tasks.hpp"

#include <array>

#include "envs/acrobot/acrobot.hpp"
#include "envs/cartpole/cartpole.hpp"
#include "envs/counter_example/counter_example.hpp"
#include "envs/grid_world/grid_world.hpp"
#include "envs/hopper/hopper.hpp"
#include "envs/inventory/inventory.hpp"
#include "envs/lunar_lander/lunar_lander.hpp"
#include "envs/mountain_car/mountain_car.hpp"
#include "envs/pendulum/pendulum.hpp"
#include "envs/replacement/replacement.hpp"
#include "envs/swimmer/swimmer.hpp"
#include "envs/trading/trading.hpp"
#include "envs/walker2d/walker2d.hpp"

namespace pfqi {

std::span<const Task> builtInTasks() {
  static const std::array tasks{
      Cartpole::task(),  MountainCar::task(), Pendulum::task(),     Acrobot::task(),
      lunarLanderTask(), swimmerTask(),       hopperTask(),         walker2dTask(),
      tradingTask(),     gridWorldTask(),     counterExampleTask(), replacement::task(),
      inventory::task(),
  };
  return tasks;
}

}  // namespace pfqi
