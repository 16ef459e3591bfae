#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/task/task.hpp"

namespace pfqi {

/// Gymnasium's MountainCar-v0, after Moore (1990). The road's height goes as sin(3 position).
struct MountainCar {
  struct State {
    double position = 0;
    double velocity = 0;
  };

  static constexpr double stepSeconds = 1;  ///< The task has no unit of time; a step counts as 1 s.
  static constexpr double wall = -1.2;
  static constexpr double goal = 0.5;
  static constexpr std::array pushes{-1.0, 0.0, 1.0};  ///< By action.

  static Task task();

  static State start(RandomStream& random);
  static State advance(const State& state, Action action, double seconds);
  static StepOutcome outcome(const State& before, Action action, const State& after);
  static std::string_view ending(const State& state);
  static std::array<double, 2> observe(const State& state);
  static State locate(StateView observation);
  static Scene draw(const State& state, std::optional<Action> action);
};

}  // namespace pfqi
