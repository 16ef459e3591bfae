#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/task/task.hpp"

namespace pfqi {

/// Gymnasium's Acrobot-v1, with the equations of Sutton and Barto's book. Both links are 1 m long.
struct Acrobot {
  struct State {
    double shoulder = 0;  ///< Radians, anticlockwise from hanging straight down.
    double elbow = 0;     ///< Radians, anticlockwise from the line of the first link.
    double shoulderVelocity = 0;
    double elbowVelocity = 0;
  };

  static constexpr double stepSeconds = 0.2;
  static constexpr double goalHeight = 1;               ///< Of the tip above the shoulder.
  static constexpr std::array torques{-1.0, 0.0, 1.0};  ///< N m at the elbow, by action.

  static Task task();

  static State start(RandomStream& random);
  static State advance(const State& state, Action action, double seconds);
  static StepOutcome outcome(const State& before, Action action, const State& after);
  static std::string_view ending(const State& state);
  static std::array<double, 6> observe(const State& state);
  static State locate(StateView observation);
  static Scene draw(const State& state, std::optional<Action> action);
};

}  // namespace pfqi
