#pragma once

#include <array>
#include <numbers>
#include <optional>
#include <string_view>

#include "core/task/task.hpp"

namespace pfqi {

/// Gymnasium's CartPole-v1, after Barto, Sutton and Anderson (1983).
struct Cartpole {
  struct State {
    double position = 0;  ///< m
    double velocity = 0;
    double angle = 0;  ///< Radians, clockwise from upright.
    double angularVelocity = 0;
  };

  static constexpr double stepSeconds = 0.02;
  static constexpr double poleLength = 1;
  static constexpr double positionLimit = 2.4;
  static constexpr double angleLimit = 12 * std::numbers::pi / 180;
  static constexpr std::array forces{-10.0, 10.0};  ///< N, by action.

  static Task task();

  static State start(RandomStream& random);
  static State advance(const State& state, Action action, double seconds);
  static StepOutcome outcome(const State& before, Action action, const State& after);
  static std::string_view ending(const State& state);
  static std::array<double, 4> observe(const State& state);
  static State locate(StateView observation);
  static Scene draw(const State& state, std::optional<Action> action);
};

}  // namespace pfqi
