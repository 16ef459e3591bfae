#include "core/problem/own_task.hpp"

#include <algorithm>

#include "core/base/range.hpp"
#include "core/problem/subject.hpp"

namespace pfqi {
namespace {

/// Roughly what the usual settings play to their end, in the first run and in each further one.
constexpr double firstRunEpisodes = 3000;
constexpr double furtherRunEpisodes = 1000;
constexpr double usualTransitions = 20'000;

/// Fewer episodes, so that the first answer still comes in about a minute.
void economize(Experiment& experiment, double affordableEpisodes) {
  if (affordableEpisodes < firstRunEpisodes + 2 * furtherRunEpisodes) {
    experiment.runs = 1;
  }
  const double share = affordableEpisodes / firstRunEpisodes;
  if (share >= 1) {
    return;
  }
  const auto cut = [share](int& count, int fewest) {
    count = std::max(fewest, static_cast<int>(count * share));
  };
  EvaluationSettings& evaluation = experiment.evaluation;
  cut(evaluation.episodes, 1);
  cut(evaluation.finalEpisodes, 2);
  cut(evaluation.pairEpisodes, 1);
  cut(evaluation.judgeEpisodes, 6);
  if (share < 0.15) {
    experiment.persistences = {1, 4, 16};
    evaluation.checkpoints = 4;
  }
  if (share < 0.04) {
    evaluation.pairEpisodes = 0;
    evaluation.checkpoints = 2;
  }
}

void adjustPreset(const OwnSimulator& own, Experiment& experiment) {
  const int horizon = own.environment.horizon;
  const double gamma = std::max(Timing().gamma, roundestIn({1 - 6.0 / horizon, 1 - 4.0 / horizon}));
  experiment.timing = {.horizon = horizon, .gamma = gamma, .stepSeconds = own.spaces.stepSeconds};
  experiment.learning.iterations = evenIterations(std::min({horizon, lookAhead(gamma), 512}));
  experiment.learning.layout = suitableLayout(own.spaces.stateNames.size(), own.spaces.actions);
  const double transitions = std::min(usualTransitions, own.affordableSteps() / 4);
  experiment.collection.episodes =
      std::clamp(static_cast<int>(roundestIn(Range{0.9 * transitions / own.usualLength,
                                                   1.1 * transitions / own.usualLength})),
                 4, 5000);
  experiment.collection.samplingPersistence = own.explorativeHold;
  if (experiment.preset == Preset::Quick) {
    economize(experiment, own.affordableSteps() / horizon);
  }
}

}  // namespace

Task taskOf(const std::shared_ptr<const OwnSimulator>& simulator) {
  const Spaces& spaces = simulator->spaces;
  const bool watchable = spaces.stepSeconds >= 0.005 && spaces.stepSeconds <= 0.2;
  return {
      .name = std::string(ownTaskName),
      .title = simulator->source.title(),
      .summary = "Your own simulator.",
      .stateNames = spaces.stateNames,
      .actions = spaces.actions,
      .stepSeconds = spaces.stepSeconds,
      .watchedStepsPerSecond = watchable ? 1 / spaces.stepSeconds : 20,
      .adjustPreset = [simulator](Experiment& experiment) { adjustPreset(*simulator, experiment); },
      .makeSimulator =
          [simulator](const Experiment&) { return simulator->environment.makeSimulator(); },
      .teams = simulator->environment.teams,
      .fixedSettings = {"step-divisor"},
      .caveat = simulator->caveat()};
}

}  // namespace pfqi
