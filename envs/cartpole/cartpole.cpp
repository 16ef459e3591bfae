#include "envs/cartpole/cartpole.hpp"

#include <cmath>

#include "envs/equation_simulator.hpp"

namespace pfqi {
namespace {

constexpr double gravity = 9.8;
constexpr double cartMass = 1;
constexpr double poleMass = 0.1;
constexpr double totalMass = cartMass + poleMass;
constexpr double halfPole = Cartpole::poleLength / 2;

void adjustPreset(Experiment& experiment) {
  experiment.timing.horizon = 512;
  experiment.timing.gamma = std::pow(0.99, 1.0 / 4);
  experiment.collection.episodes = 400;
  experiment.learning.iterations = 512;
  // The residual grows as trees get fewer, and with 30 it leaves B_4 barely above B_16.
  experiment.forest.trees = 100;
  experiment.forest.draftPercent = experiment.preset == Preset::Paper ? 100 : 25;
}

}  // namespace

Task Cartpole::task() {
  return {
      .name = "cartpole",
      .title = "Cartpole",
      .summary = "Push a cart left or right to keep its pole upright.",
      .stateNames = {"position", "velocity", "angle", "angular_velocity"},
      .actions = ActionSet::named({"left", "right"}),
      .stepSeconds = stepSeconds,
      .watchedStepsPerSecond = 50,
      .adjustPreset = adjustPreset,
      .makeSimulator = EquationSimulator<Cartpole>::make,
      .push = [](std::span<double> state, Point shove) { state[3] += 1.5 * shove.x; },
  };
}

Cartpole::State Cartpole::start(RandomStream& random) {
  const auto nearZero = [&] { return random.uniform(-0.05, 0.05); };
  return {nearZero(), nearZero(), nearZero(), nearZero()};
}

// One explicit Euler step of a uniform rod hinged on a cart, without friction.
Cartpole::State Cartpole::advance(const State& state, Action action, double seconds) {
  const double sine = std::sin(state.angle);
  const double cosine = std::cos(state.angle);
  const double spin = state.angularVelocity;
  const double drive = (forces[action] + poleMass * halfPole * spin * spin * sine) / totalMass;
  const double angularAcceleration =
      (gravity * sine - cosine * drive) /
      (halfPole * (4.0 / 3 - poleMass * cosine * cosine / totalMass));
  const double acceleration =
      drive - poleMass * halfPole * angularAcceleration * cosine / totalMass;
  return {
      .position = state.position + seconds * state.velocity,
      .velocity = state.velocity + seconds * acceleration,
      .angle = state.angle + seconds * spin,
      .angularVelocity = spin + seconds * angularAcceleration,
  };
}

StepOutcome Cartpole::outcome(const State& /*before*/, Action /*action*/, const State& after) {
  return {
      .reward = 1,
      .terminal = std::abs(after.position) > positionLimit || std::abs(after.angle) > angleLimit,
  };
}

std::string_view Cartpole::ending(const State& state) {
  return std::abs(state.angle) > angleLimit ? "The pole fell" : "Ran off the track";
}

std::array<double, 4> Cartpole::observe(const State& state) {
  return {state.position, state.velocity, state.angle, state.angularVelocity};
}

Cartpole::State Cartpole::locate(StateView observation) {
  return {observation[0], observation[1], observation[2], observation[3]};
}

}  // namespace pfqi
