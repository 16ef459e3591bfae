#pragma once

#include <array>
#include <optional>

#include "core/task/task.hpp"

namespace pfqi {

/// Gymnasium's Pendulum-v1, with three torques in place of a continuous range.
struct Pendulum {
  struct State {
    double angle = 0;  ///< Radians, anticlockwise from upright; not wrapped.
    double angularVelocity = 0;
  };

  static constexpr double stepSeconds = 0.05;
  static constexpr std::array torques{-2.0, 0.0, 2.0};  ///< N m, by action.

  static Task task();

  static State start(RandomStream& random);
  static State advance(const State& state, Action action, double seconds);
  static StepOutcome outcome(const State& before, Action action, const State& after);
  static std::array<double, 3> observe(const State& state);
  static State locate(StateView observation);
  static Scene draw(const State& state, std::optional<Action> action);
};

}  // namespace pfqi
