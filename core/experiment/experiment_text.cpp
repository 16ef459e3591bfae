#include "core/experiment/experiment_text.hpp"

#include <filesystem>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/experiment/settings.hpp"
#include "core/log/log_task.hpp"

namespace pfqi {
namespace {

std::string shellWord(const std::string& text) {
  const bool plain =
      !text.empty() && lowerCase(text).find_first_not_of(
                           "abcdefghijklmnopqrstuvwxyz0123456789+,-./:_") == std::string::npos;
  return plain ? text : '\'' + replaced(text, "'", R"('\'')") + '\'';
}

std::string dataName(const Inputs& inputs) {
  const std::string& path = inputs.priceFiles.empty() ? inputs.logFile : inputs.priceFiles.front();
  return path.empty() ? "none" : std::filesystem::path(path).filename().string();
}

}  // namespace

std::vector<std::string> differences(const Experiment& experiment, const Experiment& other) {
  // The settings of another task would nearly all differ.
  if (experiment.task != other.task) {
    return {fmt::format("task = {}", experiment.task)};
  }
  std::vector<std::string> found;
  if (experiment.logFile != other.logFile || experiment.priceFiles != other.priceFiles) {
    found.push_back(fmt::format("data = {}", dataName(experiment)));
  }
  for (const Setting& setting : settings()) {
    const bool comparable = setting.isUsualIn(experiment) == setting.isUsualIn(other);
    if (comparable && setting.text(experiment) != setting.text(other)) {
      found.push_back(fmt::format("{} = {}", setting.key, setting.text(experiment)));
    }
  }
  return found;
}

std::string commandLine(const Task& task, const Experiment& experiment, const std::string& out) {
  std::string line = "pfqi run";
  const auto add = [&](std::string_view flag, const std::string& value) {
    line += fmt::format(" --{}{}{}", flag, value.starts_with('-') ? '=' : ' ', shellWord(value));
  };
  if (!task.onlyReplays) {
    add("env", task.name);
  }
  if (!experiment.logFile.empty()) {
    add("data", experiment.logFile);
  }
  for (const std::string& file : experiment.priceFiles) {
    add("prices", file);
  }
  if (experiment.preset != Preset::Quick) {
    add("preset", std::string(presetName(experiment.preset)));
  }
  // A preset follows these, so it cannot stand in for them.
  Experiment unsaid;
  unsaid.algorithm = experiment.log ? Algorithm::Pfqi : task.usualAlgorithm();
  const Experiment preset = presetFor(task, experiment.preset, experiment);
  for (const Setting& setting : settings()) {
    const bool leads = setting.key == "algorithm" || isAskedOnImport(setting, task);
    if (setting.text(experiment) != setting.text(leads ? unsaid : preset)) {
      add(setting.key, setting.text(experiment));
    }
  }
  add("out", out);
  return line;
}

}  // namespace pfqi
