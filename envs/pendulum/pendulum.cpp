#include "envs/pendulum/pendulum.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "envs/equation_simulator.hpp"

namespace pfqi {
namespace {

using std::numbers::pi;

constexpr double gravity = 10;
constexpr double speedLimit = 8;

void adjustPreset(Experiment& experiment) {
  experiment.timing.horizon = 256;
  experiment.timing.gamma = 0.99;
  experiment.collection.episodes = 100;
  experiment.learning.iterations = 64;
  experiment.learning.layout = Layout::Joint;
  // With 30 trees B_k sometimes passes over k = 1, which costs half a point of return.
  experiment.forest.trees = std::max(experiment.forest.trees, 60);
}

}  // namespace

Task Pendulum::task() {
  return {
      .name = "pendulum",
      .title = "Pendulum",
      .summary = "Swing a pendulum up with a weak motor, and hold it there.",
      .stateNames = {"cos_angle", "sin_angle", "angular_velocity"},
      .actions = ActionSet::grid({std::vector(torques.begin(), torques.end())}),
      .stepSeconds = stepSeconds,
      .adjustPreset = adjustPreset,
      .makeSimulator = EquationSimulator<Pendulum>::make,
      .push = [](std::span<double> state,
                 Point shove) { state[2] -= 5 * (shove.x * state[0] + shove.y * state[1]); },
  };
}

Pendulum::State Pendulum::start(RandomStream& random) {
  return {.angle = random.uniform(-pi, pi), .angularVelocity = random.uniform(-1, 1)};
}

// One semi-implicit Euler step of a uniform rod of 1 kg and 1 m, whose inertia is 1/3.
Pendulum::State Pendulum::advance(const State& state, Action action, double seconds) {
  const double acceleration = 3 * (gravity / 2 * std::sin(state.angle) + torques[action]);
  const double spin =
      std::clamp(state.angularVelocity + seconds * acceleration, -speedLimit, speedLimit);
  return {.angle = state.angle + seconds * spin, .angularVelocity = spin};
}

StepOutcome Pendulum::outcome(const State& before, Action action, const State& /*after*/) {
  const double angle = std::remainder(before.angle, 2 * pi);
  const double spin = before.angularVelocity;
  const double torque = torques[action];
  return {.reward = -(angle * angle + 0.1 * spin * spin + 0.001 * torque * torque)};
}

std::array<double, 3> Pendulum::observe(const State& state) {
  return {std::cos(state.angle), std::sin(state.angle), state.angularVelocity};
}

Pendulum::State Pendulum::locate(StateView observation) {
  return {std::atan2(observation[1], observation[0]),
          std::clamp(observation[2], -speedLimit, speedLimit)};
}

}  // namespace pfqi
