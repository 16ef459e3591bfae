#include "envs/mountain_car/mountain_car.hpp"

#include <algorithm>
#include <cmath>

#include "envs/equation_simulator.hpp"

namespace pfqi {
namespace {

constexpr double engine = 0.001;
constexpr double gravity = 0.0025;
constexpr double speedLimit = 0.07;
constexpr double roadEnd = 0.6;

void adjustPreset(Experiment& experiment) {
  experiment.persistences = {1, 2, 4, 8, 16, 32, 64};
  experiment.timing.horizon = 256;
  experiment.timing.gamma = std::sqrt(0.99);
  // One random episode in twenty reaches the goal, so a third of the paper's batches teach nothing.
  experiment.collection.episodes = experiment.preset == Preset::Paper ? 20 : 200;
  experiment.collection.samplingPersistence = 8;
  experiment.learning.iterations = 256;
}

}  // namespace

Task MountainCar::task() {
  return {
      .name = "mountain-car",
      .title = "Mountain Car",
      .summary = "Rock an underpowered car back and forth until it reaches the flag.",
      .stateNames = {"position", "velocity"},
      .actions = ActionSet::named({"left", "coast", "right"}),
      .stepSeconds = stepSeconds,
      .adjustPreset = adjustPreset,
      .makeSimulator = EquationSimulator<MountainCar>::make,
      .push = [](std::span<double> state, Point shove) { state[1] += 0.05 * shove.x; },
  };
}

MountainCar::State MountainCar::start(RandomStream& random) {
  return {.position = random.uniform(-0.6, -0.4), .velocity = 0};
}

// One semi-implicit Euler step. The wall stops the car dead.
MountainCar::State MountainCar::advance(const State& state, Action action, double seconds) {
  const double acceleration = engine * pushes[action] - gravity * std::cos(3 * state.position);
  const double velocity =
      std::clamp(state.velocity + seconds * acceleration, -speedLimit, speedLimit);
  const double position = std::clamp(state.position + seconds * velocity, wall, roadEnd);
  return {position, position == wall ? std::max(velocity, 0.0) : velocity};
}

StepOutcome MountainCar::outcome(const State& /*before*/, Action /*action*/, const State& after) {
  return {.reward = -1, .terminal = after.position >= goal && after.velocity >= 0};
}

std::string_view MountainCar::ending(const State& /*state*/) {
  return "Reached the flag";
}

std::array<double, 2> MountainCar::observe(const State& state) {
  return {state.position, state.velocity};
}

MountainCar::State MountainCar::locate(StateView observation) {
  return {std::clamp(observation[0], wall, roadEnd),
          std::clamp(observation[1], -speedLimit, speedLimit)};
}

}  // namespace pfqi
