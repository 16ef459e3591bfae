#include "core/experiment/partial_experiment.hpp"

#include "core/base/input_error.hpp"

namespace pfqi {

void PartialExperiment::set(const Setting& setting, std::string_view value) {
  // Tried now, while the caller can still say where a bad value came from.
  Experiment trial;
  setting.assign(trial, value);
  values_[&setting] = value;
}

Experiment PartialExperiment::over(Experiment base) const {
  base.task = task.value_or(base.task);
  base.preset = preset.value_or(base.preset);
  for (const auto& [setting, value] : values_) {
    setting->assign(base, value);
  }
  return base;
}

Experiment PartialExperiment::complete(std::span<const Task> tasks) const {
  if (!task) {
    throw InputError("The experiment names no task.");
  }
  Experiment experiment = over(findTask(tasks, *task).preset(preset.value_or(Preset::Quick)));
  requireValid(experiment);
  return experiment;
}

}  // namespace pfqi
