#include "envs/walker2d/walker2d.hpp"

#include <cmath>

#include "envs/hopper/hopper.hpp"
#include "envs/locomotion/locomotion.hpp"
#include "resources/walker2d.hpp"

namespace pfqi {
namespace {

constexpr double lowestHeight = 0.8;

std::string_view ending(Creature::Numbers positions, Creature::Numbers /*velocities*/) {
  if (positions[1] <= lowestHeight) {
    return "Sank too low";
  }
  if (positions[1] >= 2) {
    return "Jumped too high";
  }
  return std::abs(positions[2]) >= 1 ? "Leaned too far" : "";
}

// The paper's own settings cannot be recovered, so these start from Hopper's.
void adjustPreset(Experiment& experiment) {
  hopperTask().adjustPreset(experiment);
  if (experiment.preset == Preset::Quick) {
    // Under actions that change at every step it never falls forwards, so Q cannot learn to.
    experiment.collection.samplingPersistence = 16;
    // Its policies then stay up for longer, and each of their decisions sweeps 729 actions.
    experiment.forest.trees = 20;
    experiment.evaluation.episodes = 1;
    experiment.evaluation.finalEpisodes = 10;
    experiment.evaluation.pairEpisodes = 2;
    experiment.evaluation.judgeEpisodes = 16;
  }
}

}  // namespace

Task walker2dTask() {
  static const Creature walker{
      .xml = resources::walker2d,
      .timeStep = 0.002,
      .frameSkip = 2,
      .startNoise = 0.005,
      .hiddenJoints = {"forward"},
      .rootJoints = {"height", "pitch"},
      .motorJoints = {"right_hip", "right_knee", "right_ankle", "left_hip", "left_knee",
                      "left_ankle"},
      .observedSpeedLimit = 10,
      .bonus = 1,
      .controlCost = 0.001,
      .ending = ending,
      .draw = [](const Pose& pose,
                 Creature::Numbers controls) { return drawOnGround(pose, controls, lowestHeight); },
  };
  return locomotionTask({.name = "walker2d",
                         .title = "Walker2d",
                         .summary = "Walk forward on two legs, and stay upright.",
                         .adjustPreset = adjustPreset},
                        walker);
}

}  // namespace pfqi
