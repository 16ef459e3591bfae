#include "core/batch/collect.hpp"

#include <algorithm>
#include <atomic>
#include <vector>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/memory.hpp"
#include "core/base/parallel.hpp"
#include "core/log/log.hpp"
#include "core/task/rollout.hpp"

namespace pfqi {
namespace {

struct Episode {
  struct Step {
    Action action = 0;
    StepOutcome outcome;
  };

  std::vector<double> states;  // One more than there are steps.
  std::vector<Step> steps;

  void record(StateView state) { states.insert(states.end(), state.begin(), state.end()); }
};

[[noreturn]] void throwTooLarge() {
  throw InputError(fmt::format(
      "The batch would pass the limit of {} million transitions. Use fewer or shorter episodes.",
      maxTransitions / 1'000'000));
}

/// Records the uniform policy, with `span` base steps in each transition.
class Collector {
 public:
  Collector(const Task& task, const Experiment& experiment, int span, int run,
            const RunControl& control)
      : task_(task), experiment_(experiment), span_(span), run_(run), control_(control) {}

  Batch collect() {
    // A few episodes first, so that a hopeless request is refused at once.
    std::vector<Episode> episodes(experiment_.mostEpisodes());
    const std::size_t pilot = std::min<std::size_t>(episodes.size(), 50);
    parallelFor(pilot, [&](std::size_t index) { play(index, episodes[index]); });
    const std::size_t expected = transitions_ * episodes.size() / pilot;
    if (expected > 2 * maxTransitions) {
      throwTooLarge();
    }
    requireMemory(2 * expected * (sizeof(Transition) + sizeof(double) * task_.stateNames.size()),
                  "Collecting this batch");
    parallelFor(episodes.size() - pilot,
                [&](std::size_t index) { play(pilot + index, episodes[pilot + index]); });
    return join(episodes);
  }

 private:
  void play(std::size_t index, Episode& episode) {
    RandomStream draws({experiment_.seed, run_, 0, Purpose::Behaviour, index});
    const ActionChooser uniform = [&](auto) { return draws.below(task_.actions.size()); };
    Rollout rollout(task_, experiment_, experiment_.samplingPersistence,
                    RandomStream({experiment_.seed, run_, 0, Purpose::Collection, index}));
    const double gamma = experiment_.baseGamma();
    episode.record(rollout.simulator().state());
    while (!rollout.finished() && transitions_ + episode.steps.size() <= maxTransitions) {
      // A transition is discounted as if it were whole, so it runs past the horizon if it must.
      Episode::Step& whole = episode.steps.emplace_back();
      double discount = 1;
      for (int part = 0; part < span_ && !whole.outcome.terminal; ++part, discount *= gamma) {
        control_.poll();
        const Rollout::Step step = rollout.step(uniform);
        whole = {step.action,
                 {whole.outcome.reward + discount * step.outcome.reward, step.outcome.terminal}};
      }
      episode.record(rollout.simulator().state());
    }
    if ((transitions_ += episode.steps.size()) > maxTransitions) {
      throwTooLarge();
    }
  }

  [[nodiscard]] Batch join(const std::vector<Episode>& episodes) const {
    Batch batch;
    batch.actions = task_.actions;
    batch.stateSize = task_.stateNames.size();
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

  const Task& task_;
  const Experiment& experiment_;
  int span_;
  int run_;
  const RunControl& control_;
  std::atomic<std::size_t> transitions_ = 0;
};

}  // namespace

Batch collectBatch(const Task& task, const Experiment& experiment, int run,
                   const RunControl& control) {
  return Collector(task, experiment, 1, run, control).collect();
}

Batch collectPersistentBatch(const Task& task, Experiment experiment, int persistence, int run,
                             const RunControl& control) {
  experiment.samplingPersistence = persistence;
  return Collector(task, experiment, persistence, run, control).collect();
}

std::shared_ptr<const Batch> batchOf(const Task& task, const Experiment& experiment, int run,
                                     const RunControl& control) {
  if (experiment.log) {
    return {experiment.log, &experiment.log->batch};
  }
  if (experiment.algorithm == Algorithm::Ofvi) {
    throw InputError("OFVI has no batch: it draws fresh states from the task's model.");
  }
  return std::make_shared<const Batch>(collectBatch(task, experiment, run, control));
}

}  // namespace pfqi
