#include "core/task/task.hpp"

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"

namespace pfqi {

Experiment Task::preset(Preset which, std::optional<Algorithm> algorithm) const {
  Experiment experiment = commonPreset(which);
  experiment.task = name;
  experiment.algorithm = algorithm.value_or(usualAlgorithm());
  if (which == Preset::Quick && experiment.algorithm == Algorithm::Pfqi) {
    experiment.evaluation.checkpoints = 8;  // Each grows new trees, and plays episodes.
  }
  adjustPreset(experiment);
  return experiment;
}

Environment Task::environment(const Experiment& experiment) const {
  return {.makeSimulator = std::bind_front(makeSimulator, experiment),
          .horizon = experiment.timing.baseHorizon(),
          .gamma = experiment.timing.baseGamma(),
          .push = push,
          .distinctEpisodes = distinctEpisodes,
          .teams = teams};
}

const Task& findTask(std::span<const Task> tasks, std::string_view name) {
  std::vector<std::string_view> names;
  for (const Task& task : tasks) {
    if (task.name == lowerCase(name) || lowerCase(task.title) == lowerCase(name)) {
      return task;
    }
    names.emplace_back(task.name);
  }
  throw InputError(
      fmt::format("There is no task \"{}\". The tasks are {}.", name, fmt::join(names, ", ")));
}

}  // namespace pfqi
