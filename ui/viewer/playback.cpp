#include "ui/viewer/playback.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pfqi {

Playback::Playback(const Task& task, const Experiment& experiment, LearnedPolicy policy,
                   int persistence, RandomStream start)
    : policy_(std::move(policy)),
      persistence_(persistence),
      start_(start),
      rollout_(task, experiment, persistence, start) {
  if (policy_.q) {
    decide(rollout_.simulator().state());
  }
}

void Playback::seek(int step) {
  if (step < rollout_.steps()) {
    rewind(step);
  }
  try {
    while (canStep() && rollout_.steps() < step) {
      advance([this](std::span<const double> state) { return decide(state); });
    }
  } catch (const SimulationError&) {
    rewind(rollout_.steps());  // Back to a state that can be drawn.
    failed_ = true;
  }
}

std::string_view Playback::ending() const {
  if (failed_) {
    return "The simulation broke down";
  }
  if (terminal_) {
    return rollout_.simulator().ending();
  }
  return rollout_.finished() ? "Time limit reached" : "";
}

Scene Playback::scene(double time) const {
  const double ahead = rollout_.steps() - time;
  return ahead > 0 ? rollout_.simulator().sceneDuringStep(1 - ahead) : rollout_.simulator().scene();
}

Action Playback::decide(std::span<const double> state) {
  values_ = policy_.q->values(state);
  const Action best = greedyAction(values_);
  for (const double value : values_) {
    if (std::isfinite(value)) {
      widestGap_ = std::max(widestGap_, values_[best] - value);
    }
  }
  return best;
}

void Playback::advance(const ActionChooser& choose) {
  const Rollout::Step step = rollout_.step(choose);
  if (step.decided) {
    holds_.push_back({.action = step.action, .firstStep = rollout_.steps() - 1});
  }
  ++holds_.back().steps;
  terminal_ = step.outcome.terminal;
}

// A simulator cannot run backwards, so replay the recorded actions, which costs no Q, as far as the
// last decision before `step`.
void Playback::rewind(int step) {
  const std::vector<Hold> recorded = std::exchange(holds_, {});
  rollout_.restart(start_);
  terminal_ = false;
  failed_ = false;
  const int lastDecision = std::max(step - 1, 0) / persistence_ * persistence_;
  while (rollout_.steps() < lastDecision) {
    advance([&](std::span<const double> /*state*/) { return recorded[holds_.size()].action; });
  }
  decide(rollout_.simulator().state());
}

}  // namespace pfqi
