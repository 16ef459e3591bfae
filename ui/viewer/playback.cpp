#include "ui/viewer/playback.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/simulator/traces.hpp"

namespace pfqi {
namespace {

/// Empty if it has a picture of its own.
std::optional<Traces> tracesOf(const Playback& playback) {
  const auto* traced = dynamic_cast<const TracedSimulator*>(&playback.rollout().simulator());
  return traced != nullptr ? std::optional(traced->traces()) : std::nullopt;
}

}  // namespace

Playback::Playback(const Environment& environment, LearnedPolicy policy, Policy baseline,
                   int persistence, RandomStream start, Placements placements,
                   std::shared_ptr<Tape> tape)
    : policy_(std::move(policy)),
      baseline_(std::move(baseline)),
      persistence_(persistence),
      start_(start),
      placements_(std::move(placements)),
      tape_(std::move(tape)),
      awaitsStart_(tape_ != nullptr),
      rollout_(tape_ ? tape_->environment() : baseline_.termsIn(environment), persistence, start,
               policy_.q ? policy_.q->options() : nullptr) {
  begin();
  if (policy_.q && !awaitsStart_) {
    decide(rollout_.simulator().state());
  }
}

RandomStream Playback::chanceFor(const RandomStream& start) {
  StreamKey chance = start.key();
  ++chance.run;  // Its draws must not be the simulator's.
  return RandomStream(chance);
}

void Playback::begin() {
  if (isBaseline()) {
    chooser_ = baseline_.begin(chanceFor(start_));
  }
  arrive();
}

void Playback::place(std::vector<double> state) {
  placements_[rollout_.steps()] = std::move(state);
  arrive();
}

void Playback::seek(int step) {
  step = ready(step);
  if (step < 0) {
    return;
  }
  if (std::exchange(awaitsStart_, false)) {
    rewind(0);
  }
  if (step < rollout_.steps()) {
    placements_.erase(placements_.upper_bound(step), placements_.end());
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

Scene Playback::scene(double time, std::span<const Playback> beside) const {
  if (std::optional<Scene> frame = tape_ ? tape_->frameAt(rollout_.steps()) : std::nullopt) {
    return std::move(*frame);
  }
  if (std::optional<Traces> traces = tracesOf(*this)) {
    for (const Playback& other : beside) {
      if (other.rollout().steps() > 0) {
        traces->beside.push_back(tracesOf(other).value().states);
      }
    }
    return drawTraces(*traces);
  }
  const double ahead = rollout_.steps() - time;
  return ahead > 0 ? rollout_.simulator().sceneDuringStep(1 - ahead) : rollout_.simulator().scene();
}

int Playback::decide(StateView state) {
  if (isBaseline()) {
    return chooser_(state);
  }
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
  if (step.decided || step.action != holds_.back().action) {
    holds_.push_back({step.action, rollout_.steps() - 1, 0, step.choice, step.decided});
  }
  ++holds_.back().steps;
  terminal_ = step.outcome.terminal;
  arrive();
}

void Playback::arrive() {
  constexpr std::size_t longestTrail = 256;
  if (const auto placed = placements_.find(rollout_.steps()); placed != placements_.end()) {
    rollout_.place(placed->second);
  }
  const StateView state = rollout_.simulator().state();
  trail_.emplace_back(state.begin(), state.end());
  if (trail_.size() > longestTrail) {
    trail_.pop_front();
  }
}

// A simulator cannot run backwards, so replay the recorded choices, which costs no Q, as far as the
// last decision before `step`. A baseline may remember its episode, so it chooses again.
void Playback::rewind(int step) {
  const std::vector<Hold> recorded = std::exchange(holds_, {});
  int lastDecision = 0;
  for (const Hold& hold : recorded) {
    lastDecision = hold.decided && hold.firstStep < step ? hold.firstStep : lastDecision;
  }
  rollout_.restart(start_);
  terminal_ = false;
  failed_ = false;
  trail_.clear();
  begin();
  while (rollout_.steps() < lastDecision) {
    advance([&](StateView state) {
      return isBaseline() ? decide(state) : recorded.at(holds_.size()).choice;
    });
  }
  if (policy_.q) {
    decide(rollout_.simulator().state());
  }
}

}  // namespace pfqi
