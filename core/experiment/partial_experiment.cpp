#include "core/experiment/partial_experiment.hpp"

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/prices/read_prices.hpp"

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
  if (!priceFiles.empty()) {
    base.priceFiles = priceFiles;
  }
  for (const auto& [setting, value] : values_) {
    setting->assign(base, value);
  }
  return base;
}

Experiment PartialExperiment::complete(std::span<const Task> tasks, ReadControl&& control) const {
  if (!task && priceFiles.empty()) {
    throw InputError("The experiment names no task.");
  }
  const Task& chosen = findTask(tasks, task.value_or("trading"));
  Inputs inputs = over({}).inputs();
  if (!priceFiles.empty()) {
    if (!chosen.takesPrices) {
      throw InputError(fmt::format("Prices are for trading, not for {}.", chosen.name));
    }
    inputs.prices = std::make_shared<const Prices>(readPrices(inputs, control));
    if (inputs.prices->scoredDays().empty()) {
      throw InputError(splitText(*inputs.prices));
    }
  }

  const Experiment start = chosen.preset(preset.value_or(Preset::Quick), inputs);
  Experiment experiment = over(start);
  for (const auto& [setting, value] : values_) {
    if (!setting->appliesTo(chosen, inputs) && setting->text(experiment) != setting->text(start)) {
      throw InputError(fmt::format("{}: Has no meaning for {}.", setting->key, chosen.name));
    }
  }
  requireValid(experiment);
  return experiment;
}

}  // namespace pfqi
