#include "core/experiment/partial_experiment.hpp"

#include <filesystem>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/log/log_task.hpp"
#include "core/log/read_log.hpp"
#include "core/prices/read_prices.hpp"

namespace pfqi {
namespace {

/// What it is about the experiment that leaves a setting without a meaning.
std::string misfitOf(const Setting& setting, const Task& task, const Experiment& experiment) {
  for (const std::string_view key : {"regressor", "study", "algorithm"}) {
    const Setting& choice = findSetting(key);
    for (const std::string_view name : std::get<Setting::Choice>(choice.kind).names) {
      Experiment other = experiment;
      choice.assign(other, name);
      if (setting.appliesTo(task, other) && validate(task, other).empty()) {
        return fmt::format("{} = {}", key, choice.text(experiment));
      }
    }
  }
  return experiment.log ? "a log" : task.name;
}

}  // namespace

void PartialExperiment::set(const Setting& setting, std::string_view value) {
  // Tried now, while the caller can still say where a bad value came from.
  Experiment trial;
  setting.assign(trial, value);
  values_[&setting] = value;
}

Experiment PartialExperiment::over(Experiment base) const {
  base.task = task.value_or(base.task);
  base.preset = preset.value_or(base.preset);
  base.logFile = logFile.value_or(base.logFile);
  if (!priceFiles.empty()) {
    base.priceFiles = priceFiles;
  }
  for (const auto& [setting, value] : values_) {
    setting->assign(base, value);
  }
  return base;
}

Experiment PartialExperiment::withInputsRead(std::span<const Task> tasks,
                                             ReadControl& control) const {
  if (!task && priceFiles.empty() && !logFile) {
    throw InputError("The experiment names no task.");
  }
  Experiment draft = over({});
  draft.task = task.value_or(logFile ? std::string(logTaskName) : "trading");
  const Task* builtIn = draft.task == logTaskName ? nullptr : &findTask(tasks, draft.task);
  if (builtIn != nullptr) {
    draft.task = builtIn->name;
    if (!logFile && !values_.contains(&findSetting("algorithm"))) {
      draft.algorithm = builtIn->usualAlgorithm();
    }
  }
  if (!priceFiles.empty()) {
    if (builtIn == nullptr || !builtIn->takesPrices) {
      throw InputError(fmt::format("Prices are for trading, not for {}.", draft.task));
    }
    draft.prices = std::make_shared<const Prices>(readPrices(draft, control));
    if (draft.prices->scoredDays().empty()) {
      throw InputError(splitText(*draft.prices));
    }
  }
  if (logFile) {
    draft.log = std::make_shared<const Log>(readLog(draft, builtIn, control));
    // So that the experiment, once exported, runs from any folder.
    draft.logFile = std::filesystem::absolute(draft.logFile);
  }
  for (std::string& file : draft.priceFiles) {
    file = std::filesystem::absolute(file);
  }
  return draft;
}

Experiment PartialExperiment::complete(std::span<const Task> tasks, ReadControl&& control) const {
  const Experiment draft = withInputsRead(tasks, control);
  const Task chosen = taskOf(tasks, draft);
  const Experiment start = presetFor(chosen, draft.preset, draft);
  Experiment experiment = over(start);
  experiment.task = draft.task;
  experiment.inputs() = draft;
  refuse(validate(chosen, experiment));
  const Experiment untouched;
  for (const auto& [setting, value] : values_) {
    const Experiment& unset = setting->concernsFiles() ? untouched : start;
    if (!setting->appliesTo(chosen, experiment) &&
        setting->text(experiment) != setting->text(unset)) {
      throw InputError(fmt::format("{}: Has no meaning for {}.", setting->key,
                                   misfitOf(*setting, chosen, experiment)));
    }
  }
  return experiment;
}

}  // namespace pfqi
