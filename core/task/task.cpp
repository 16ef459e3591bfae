#include "core/task/task.hpp"

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"

namespace pfqi {

Experiment Task::preset(Preset which, const Inputs& inputs,
                        std::optional<Algorithm> algorithm) const {
  Experiment experiment = commonPreset(which);
  experiment.task = name;
  experiment.inputs() = inputs;
  experiment.algorithm = algorithm.value_or(usualAlgorithm());
  adjustPreset(experiment);
  return experiment;
}

double Task::baseStepSeconds(const Experiment& experiment) const {
  return stepSeconds / experiment.stepDivisor;
}

std::optional<double> Task::controlHertz(const Experiment& experiment, int persistence) const {
  const double seconds = onlyReplays ? experiment.stepSeconds : baseStepSeconds(experiment);
  return seconds > 0 ? std::optional(1 / (seconds * persistence)) : std::nullopt;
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
