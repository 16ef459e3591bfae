#include "core/batch/collect.hpp"

#include <algorithm>
#include <atomic>
#include <vector>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/memory.hpp"
#include "core/simulator/episodes.hpp"

namespace pfqi {
namespace {

struct Episode {
  struct Step {
    Action action = 0;
    StepOutcome outcome;
  };

  std::vector<double> states;  // One more than there are steps.
  std::vector<Step> steps;
  double discount = 1;  // Within the last of those.

  void record(StateView state) { states.insert(states.end(), state.begin(), state.end()); }
};

[[noreturn]] void throwTooLarge() {
  throw InputError(fmt::format(
      "The batch would pass the limit of {} million transitions. Use fewer or shorter episodes.",
      maxTransitions / 1'000'000));
}

class Collector {
 public:
  Collector(const Environment& environment, const Spaces& spaces, const BatchPlan& plan, int seed,
            const RunControl& control)
      : environment_(environment), spaces_(spaces), plan_(plan), seed_(seed), control_(control) {
    // A transition is discounted as if it were whole, so it runs past the horizon if it must.
    environment_.horizon += (plan.span - environment.horizon % plan.span) % plan.span;
  }

  Batch collect() {
    // A few episodes first, so that a hopeless request is refused at once.
    std::vector<Episode> episodes(plan_.episodes);
    const std::size_t pilot = std::min<std::size_t>(episodes.size(), 50);
    play(std::span(episodes).first(pilot), 0);
    const std::size_t expected = transitions_ * episodes.size() / pilot;
    if (expected > 2 * maxTransitions) {
      throwTooLarge();
    }
    requireMemory(2 * expected * (sizeof(Transition) + sizeof(double) * spaces_.stateNames.size()),
                  "Collecting this batch");
    play(std::span(episodes).subspan(pilot), pilot);
    return join(episodes);
  }

 private:
  void play(std::span<Episode> episodes, std::size_t firstIndex) {
    const Policy uniform = uniformPolicy(spaces_.actions.size());
    const auto script = [&](std::size_t position) {
      const std::size_t index = firstIndex + position;
      return EpisodeScript{
          RandomStream({seed_, plan_.run, 0, Purpose::Collection, index}),
          uniform.begin(RandomStream({seed_, plan_.run, 0, Purpose::Behaviour, index}))};
    };
    const auto watch = [&](std::size_t position, const Rollout& rollout) {
      note(rollout, episodes[position]);
    };
    playEpisodes(environment_, {episodes.size(), plan_.persistence, {}, script, watch}, control_);
  }

  void note(const Rollout& rollout, Episode& episode) {
    if (rollout.steps() > 0) {
      if ((rollout.steps() - 1) % plan_.span == 0) {
        episode.steps.emplace_back();
        episode.discount = 1;
      }
      const Rollout::Step& step = rollout.last();
      Episode::Step& whole = episode.steps.back();
      whole = {
          step.action,
          {whole.outcome.reward + episode.discount * step.outcome.reward, step.outcome.terminal}};
      episode.discount *= environment_.gamma;
    }
    if (rollout.steps() % plan_.span == 0 || rollout.finished()) {
      episode.record(rollout.simulator().state());
    }
    if (transitions_ + episode.steps.size() > maxTransitions) {
      throwTooLarge();
    }
    if (rollout.finished() && (transitions_ += episode.steps.size()) > maxTransitions) {
      throwTooLarge();
    }
  }

  [[nodiscard]] Batch join(const std::vector<Episode>& episodes) const {
    Batch batch;
    batch.actions = spaces_.actions;
    batch.stateSize = spaces_.stateNames.size();
    batch.transitions.reserve(transitions_);
    batch.stateValues.reserve((transitions_ + episodes.size()) * batch.stateSize);
    for (const Episode& episode : episodes) {
      control_.poll();
      StateIndex state = batch.stateCount();
      batch.starts.push_back(state);
      batch.stateValues.insert(batch.stateValues.end(), episode.states.begin(),
                               episode.states.end());
      for (const auto& [action, outcome] : episode.steps) {
        batch.transitions.push_back({state, action, outcome.reward, state + 1, outcome.terminal});
        ++state;
      }
    }
    return batch;
  }

  Environment environment_;
  const Spaces& spaces_;
  BatchPlan plan_;
  int seed_;
  const RunControl& control_;
  std::atomic<std::size_t> transitions_ = 0;
};

}  // namespace

Batch collectBatch(const Environment& environment, const Spaces& spaces, const BatchPlan& plan,
                   int seed, const RunControl& control) {
  return Collector(environment, spaces, plan, seed, control).collect();
}

}  // namespace pfqi
