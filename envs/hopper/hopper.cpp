#include "envs/hopper/hopper.hpp"

#include <algorithm>
#include <cmath>

#include "envs/locomotion/locomotion.hpp"
#include "envs/physics_preset.hpp"
#include "resources/hopper.hpp"

namespace pfqi {
namespace {

constexpr double lowestHeight = 0.7;

std::string_view ending(Creature::Numbers positions, Creature::Numbers velocities) {
  const auto wild = [](double value) { return std::abs(value) >= 100; };
  if (positions[1] <= lowestHeight) {
    return "Sank too low";
  }
  if (std::abs(positions[2]) >= 0.2) {
    return "Leaned too far";
  }
  const bool lost =
      std::ranges::any_of(positions.subspan(2), wild) || std::ranges::any_of(velocities, wild);
  return lost ? "Moved too fast" : "";
}

void adjustPreset(Experiment& experiment) {
  experiment.persistences = {1, 2, 4, 8, 16, 32, 64};
  experiment.timing.horizon = 512;
  experiment.timing.gamma = std::pow(0.99, 1.0 / 4);
  experiment.learning.iterations = 128;
  experiment.learning.layout = Layout::Joint;
  spareEpisodes(experiment);
}

}  // namespace

Task hopperTask() {
  static const Creature hopper{
      .xml = resources::hopper,
      .timeStep = 0.002,
      .frameSkip = 2,
      .startNoise = 0.005,
      .hiddenJoints = {"forward"},
      .rootJoints = {"height", "pitch"},
      .motorJoints = {"hip", "knee", "ankle"},
      .observedSpeedLimit = 10,
      .bonus = 1,
      .controlCost = 0.001,
      .ending = ending,
      .draw = [](const Pose& pose,
                 Creature::Numbers controls) { return drawOnGround(pose, controls, lowestHeight); },
  };
  return locomotionTask({.name = "hopper",
                         .title = "Hopper",
                         .summary = "Hop forward on one leg, and stay upright.",
                         .adjustPreset = adjustPreset},
                        hopper);
}

}  // namespace pfqi
