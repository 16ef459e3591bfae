#include "envs/acrobot/acrobot.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "envs/equation_simulator.hpp"

namespace pfqi {
namespace {

using std::numbers::pi;
using State = Acrobot::State;

constexpr double gravity = 9.8;
constexpr double shoulderSpeedLimit = 4 * pi;
constexpr double elbowSpeedLimit = 9 * pi;

State operator+(const State& a, const State& b) {
  return {a.shoulder + b.shoulder, a.elbow + b.elbow, a.shoulderVelocity + b.shoulderVelocity,
          a.elbowVelocity + b.elbowVelocity};
}

State operator*(double factor, const State& a) {
  return {factor * a.shoulder, factor * a.elbow, factor * a.shoulderVelocity,
          factor * a.elbowVelocity};
}

// Each link has mass 1, length 1, its centre of mass halfway and inertia 1 about it. With q the two
// angles, the motion is M q'' + bias = (0, torque), where
//   M = | 3.5 + cos q2       1.25 + cos q2 / 2 |
//       | 1.25 + cos q2 / 2  1.25              |
// and the bias holds the centrifugal, Coriolis and gravity terms.
State rateOfChange(const State& state, double torque) {
  const double cosine = std::cos(state.elbow);
  const double m11 = 3.5 + cosine;
  const double m12 = 1.25 + cosine / 2;
  const double m22 = 1.25;

  const double v1 = state.shoulderVelocity;
  const double v2 = state.elbowVelocity;
  const double coupling = std::sin(state.elbow) / 2;
  const double outerWeight = gravity / 2 * std::sin(state.shoulder + state.elbow);
  const double bias1 =
      -coupling * v2 * (v2 + 2 * v1) + 1.5 * gravity * std::sin(state.shoulder) + outerWeight;
  const double bias2 = coupling * v1 * v1 + outerWeight;

  const double a2 = (torque - bias2 + m12 / m11 * bias1) / (m22 - m12 * m12 / m11);
  const double a1 = -(m12 * a2 + bias1) / m11;
  return {v1, v2, a1, a2};
}

void adjustPreset(Experiment& experiment) {
  experiment.timing.horizon = 512;
  experiment.timing.gamma = std::pow(0.99, 1.0 / 4);
  experiment.collection.episodes = 200;
  experiment.collection.samplingPersistence = 4;
  experiment.learning.iterations = 512;
  experiment.forest.regrowEvery = experiment.preset == Preset::Paper ? 1 : 64;
}

}  // namespace

Task Acrobot::task() {
  return {
      .name = "acrobot",
      .title = "Acrobot",
      .summary = "Swing the tip of a two-link arm above the line, with a motor only at the elbow.",
      .stateNames = {"cos_shoulder", "sin_shoulder", "cos_elbow", "sin_elbow", "shoulder_velocity",
                     "elbow_velocity"},
      .actions = ActionSet::named({"-1", "0", "1"}),
      .stepSeconds = stepSeconds,
      .watchedStepsPerSecond = 15,
      .adjustPreset = adjustPreset,
      .makeSimulator = EquationSimulator<Acrobot>::make,
      .push = [](std::span<double> state,
                 Point shove) { state[4] += 3 * (shove.x * state[0] + shove.y * state[1]); },
  };
}

State Acrobot::start(RandomStream& random) {
  const auto nearZero = [&] { return random.uniform(-0.1, 0.1); };
  return {nearZero(), nearZero(), nearZero(), nearZero()};
}

// One step of the classical Runge-Kutta method.
State Acrobot::advance(const State& state, Action action, double seconds) {
  const double torque = torques[action];
  const State k1 = rateOfChange(state, torque);
  const State k2 = rateOfChange(state + seconds / 2 * k1, torque);
  const State k3 = rateOfChange(state + seconds / 2 * k2, torque);
  const State k4 = rateOfChange(state + seconds * k3, torque);
  const State next = state + seconds / 6 * (k1 + 2 * k2 + 2 * k3 + k4);
  return {
      std::remainder(next.shoulder, 2 * pi),
      std::remainder(next.elbow, 2 * pi),
      std::clamp(next.shoulderVelocity, -shoulderSpeedLimit, shoulderSpeedLimit),
      std::clamp(next.elbowVelocity, -elbowSpeedLimit, elbowSpeedLimit),
  };
}

StepOutcome Acrobot::outcome(const State& /*before*/, Action /*action*/, const State& after) {
  const double tipHeight = -std::cos(after.shoulder) - std::cos(after.shoulder + after.elbow);
  const bool reached = tipHeight > goalHeight;
  return {.reward = reached ? 0.0 : -1.0, .terminal = reached};
}

std::string_view Acrobot::ending(const State& /*state*/) {
  return "Reached the line";
}

std::array<double, 6> Acrobot::observe(const State& state) {
  return {std::cos(state.shoulder), std::sin(state.shoulder), std::cos(state.elbow),
          std::sin(state.elbow),    state.shoulderVelocity,   state.elbowVelocity};
}

State Acrobot::locate(StateView observation) {
  return {std::atan2(observation[1], observation[0]), std::atan2(observation[3], observation[2]),
          std::clamp(observation[4], -shoulderSpeedLimit, shoulderSpeedLimit),
          std::clamp(observation[5], -elbowSpeedLimit, elbowSpeedLimit)};
}

}  // namespace pfqi
