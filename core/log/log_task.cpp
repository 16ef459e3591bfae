#include "core/log/log_task.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "core/base/input_error.hpp"
#include "core/forest/forest_q.hpp"
#include "core/log/replay.hpp"

namespace pfqi {
namespace {

void adjustPreset(Experiment& experiment) {
  const Batch& batch = experiment.log->batch;
  experiment.horizon = 1'000'000;
  // Many actions leave each too few rows for a forest of its own.
  const bool fits = batch.stateSize + batch.actions.levels().size() <= maxFeatures;
  if (batch.actions.numeric() && batch.actions.size() > fewActions && fits) {
    experiment.layout = Layout::Joint;
  }
}

}  // namespace

Task taskOf(std::span<const Task> tasks, const Experiment& experiment) {
  if (experiment.task != logTaskName) {
    return findTask(tasks, experiment.task);
  }
  if (!experiment.log) {
    throw InputError("The experiment names no log.");
  }
  const std::filesystem::path path = experiment.logFile;
  return {.name = experiment.task,
          .title = (path.has_filename() ? path : path.parent_path()).filename().string(),
          .summary = "Your own transitions, with no simulator.",
          .stateNames = experiment.log->stateNames,
          .actions = experiment.log->batch.actions,
          .adjustPreset = adjustPreset,
          .makeSimulator = replayMaker(experiment.log),
          .onlyReplays = true,
          .fixedSettings = {"horizon", "step-divisor", "evaluation-episodes", "final-episodes",
                            "pair-episodes"}};
}

Experiment presetFor(const Task& task, Preset preset, const Experiment& draft) {
  Experiment experiment = task.preset(preset, draft, draft.algorithm);
  if (task.onlyReplays) {
    experiment.stepSeconds = draft.stepSeconds;
    experiment.gamma = draft.gamma;
    experiment.iterations = static_cast<int>(
        std::clamp(std::ceil(std::log(0.05) / std::log(draft.gamma)), 64.0, 1024.0));
  }
  return experiment;
}

bool isAskedOnImport(const Setting& setting, const Task& task) {
  return setting.concernsFiles() ||
         (task.onlyReplays && (setting.key == "gamma" || setting.key == "step-seconds"));
}

}  // namespace pfqi
