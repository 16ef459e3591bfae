#include "core/batch/collect.hpp"

#include <atomic>
#include <vector>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/parallel.hpp"
#include "core/log/log.hpp"
#include "core/task/rollout.hpp"

namespace pfqi {
namespace {

struct Episode {
  std::vector<double> states;  // One more than there are steps.
  std::vector<Rollout::Step> steps;

  void record(std::span<const double> state) {
    states.insert(states.end(), state.begin(), state.end());
  }
};

void append(Batch& batch, const Episode& episode) {
  StateIndex state = batch.stateCount();
  batch.starts.push_back(state);
  batch.stateValues.insert(batch.stateValues.end(), episode.states.begin(), episode.states.end());
  for (const Rollout::Step& step : episode.steps) {
    batch.transitions.push_back(
        {state, step.action, step.outcome.reward, state + 1, step.outcome.terminal});
    ++state;
  }
}

}  // namespace

Batch collectBatch(const Task& task, const Experiment& experiment, int run,
                   const RunControl& control) {
  std::vector<Episode> episodes(experiment.episodes);
  std::atomic<std::size_t> transitions = 0;

  parallelFor(episodes.size(), [&](std::size_t index) {
    RandomStream draws({experiment.seed, run, 0, Purpose::Behaviour, index});
    const ActionChooser uniform = [&](auto) { return draws.below(task.actions.size()); };
    Rollout rollout(task, experiment, experiment.samplingPersistence,
                    RandomStream({experiment.seed, run, 0, Purpose::Collection, index}));
    Episode& episode = episodes[index];
    episode.record(rollout.simulator().state());
    while (!rollout.finished() && transitions + episode.steps.size() <= maxTransitions) {
      control.poll();
      episode.steps.push_back(rollout.step(uniform));
      episode.record(rollout.simulator().state());
    }
    if ((transitions += episode.steps.size()) > maxTransitions) {
      throw InputError(
          fmt::format("The batch would pass the limit of {} million transitions. Use fewer or "
                      "shorter episodes.",
                      maxTransitions / 1'000'000));
    }
  });

  Batch batch;
  batch.actions = task.actions;
  batch.stateSize = task.stateNames.size();
  batch.transitions.reserve(transitions);
  batch.stateValues.reserve((transitions + episodes.size()) * batch.stateSize);
  for (const Episode& episode : episodes) {
    control.poll();
    append(batch, episode);
  }
  return batch;
}

std::shared_ptr<const Batch> batchOf(const Task& task, const Experiment& experiment, int run,
                                     const RunControl& control) {
  if (experiment.log) {
    return {experiment.log, &experiment.log->batch};
  }
  return std::make_shared<const Batch>(collectBatch(task, experiment, run, control));
}

}  // namespace pfqi
