#include "envs/locomotion/locomotion.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace pfqi {

Task locomotionTask(Task task, const Creature& creature) {
  for (const auto* joints : {&creature.rootJoints, &creature.motorJoints}) {
    task.stateNames.insert(task.stateNames.end(), joints->begin(), joints->end());
  }
  for (const auto* joints : {&creature.hiddenJoints, &creature.rootJoints, &creature.motorJoints}) {
    for (const std::string& joint : *joints) {
      task.stateNames.push_back(joint + "_velocity");
    }
  }
  const std::vector<double> levels{-1, 0, 1};
  task.actions =
      ActionSet::grid(std::vector(creature.motorJoints.size(), levels), creature.motorJoints);
  task.stepSeconds = creature.timeStep * creature.frameSkip;
  task.watchedStepsPerSecond = 25;
  task.makeSimulator = [&creature, actions = task.actions](const Experiment& experiment) {
    return std::make_unique<LocomotionSimulator>(creature, actions, experiment.timing.stepDivisor);
  };
  // The first two joints slide the whole body across the picture, and up it.
  task.push = [first = creature.rootJoints.size() + creature.motorJoints.size()](
                  std::span<double> state, Point shove) {
    state[first] += 3 * shove.x;
    state[first + 1] += 3 * shove.y;
  };
  return task;
}

LocomotionSimulator::LocomotionSimulator(const Creature& creature, ActionSet actions,
                                         int stepDivisor)
    : creature_(creature),
      actions_(std::move(actions)),
      stepSeconds_(creature.timeStep * creature.frameSkip / stepDivisor),
      world_(creature.xml, creature.timeStep / stepDivisor) {}

void LocomotionSimulator::startFrom(Creature::Numbers positions, Creature::Numbers velocities) {
  world_.reset();
  std::ranges::copy(positions, world_.positions().begin());
  std::ranges::copy(velocities, world_.velocities().begin());
  begin();
}

void LocomotionSimulator::reset(RandomStream random) {
  world_.reset();
  for (const std::span values : {world_.positions(), world_.velocities()}) {
    for (double& value : values) {
      value += random.uniform(-creature_.startNoise, creature_.startNoise);
    }
  }
  begin();
}

StepOutcome LocomotionSimulator::step(Action action) {
  before_ = now_;
  controls_ = actions_.controls(action);
  world_.advance(controls_, creature_.frameSkip);
  observe();
  ending_ = creature_.ending(now_, world_.velocities());

  const double velocity = (now_[0] - before_[0]) / stepSeconds_;
  const double effort =
      std::inner_product(controls_.begin(), controls_.end(), controls_.begin(), 0.0);
  return {creature_.bonus + velocity - creature_.controlCost * effort, !ending_.empty()};
}

void LocomotionSimulator::place(StateView state) {
  const auto seen = world_.positions().subspan(creature_.hiddenJoints.size());
  std::ranges::copy(state.first(seen.size()), seen.begin());
  std::ranges::copy(state.subspan(seen.size()), world_.velocities().begin());
  begin();
}

Scene LocomotionSimulator::sceneDuringStep(double fraction) const {
  std::vector<double> positions(now_.size());
  std::ranges::transform(before_, now_, positions.begin(),
                         [=](double from, double to) { return std::lerp(from, to, fraction); });
  return creature_.draw(world_.pose(positions, creature_.up), controls_);
}

void LocomotionSimulator::begin() {
  observe();
  before_ = now_;
  controls_.assign(creature_.motorJoints.size(), 0);
}

void LocomotionSimulator::observe() {
  now_.assign(world_.positions().begin(), world_.positions().end());
  observation_.assign(now_.begin() + std::ssize(creature_.hiddenJoints), now_.end());
  const double limit = creature_.observedSpeedLimit;
  for (const double velocity : world_.velocities()) {
    observation_.push_back(std::clamp(velocity, -limit, limit));
  }
}

}  // namespace pfqi
