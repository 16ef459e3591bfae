#include "core/problem/experiment_text.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/experiment/settings.hpp"

namespace pfqi {
namespace {

std::string shellWord(const std::string& text) {
  const bool plain =
      !text.empty() && lowerCase(text).find_first_not_of(
                           "abcdefghijklmnopqrstuvwxyz0123456789+,-./:_") == std::string::npos;
  return plain ? text : '\'' + replaced(text, "'", R"('\'')") + '\'';
}

}  // namespace

std::vector<std::string> differences(const Experiment& experiment, const Experiment& other) {
  // The settings of another task would nearly all differ.
  if (experiment.task != other.task) {
    return {fmt::format("task = {}", experiment.task)};
  }
  std::vector<std::string> found;
  if (experiment.files() != other.files()) {
    found.push_back("data = " +
                    (experiment.files().empty() ? "none" : fileNames(experiment.files())));
  }
  for (const Setting& setting : settings()) {
    const bool comparable = setting.isUsualIn(experiment) == setting.isUsualIn(other);
    if (comparable && setting.text(experiment) != setting.text(other)) {
      found.push_back(fmt::format("{} = {}", setting.key, setting.text(experiment)));
    }
  }
  return found;
}

std::string flagText(std::string_view key, const std::string& value) {
  return fmt::format(" --{}{}{}", key, value.starts_with('-') ? '=' : ' ', shellWord(value));
}

std::string commandLine(const Problem& problem, const std::string& out) {
  const Subject& subject = problem.subject;
  const Experiment& experiment = problem.experiment;
  std::string line = "pfqi run";
  const auto add = [&](std::string_view flag, const std::string& value) {
    line += flagText(flag, value);
  };
  if (experiment.task != logTaskName && !subject.isOwnSimulator()) {
    add("env", experiment.task);
  }
  for (const std::string& file : experiment.log.files) {
    add("data", file);
  }
  for (const std::string& file : experiment.trading.prices.files) {
    add("prices", file);
  }
  if (experiment.preset != Preset::Quick) {
    add("preset", std::string(presetName(experiment.preset)));
  }
  // A preset follows these, so it cannot stand in for them.
  Experiment unsaid;
  unsaid.algorithm = subject.algorithms().front();
  const Experiment preset = subject.preset(experiment.preset, experiment.algorithm);
  for (const Setting& setting : settings()) {
    const bool leads = setting.key == "algorithm" || subject.asksOnImport(setting);
    if (setting.text(experiment) != setting.text(preset) ||
        (leads && setting.text(experiment) != setting.text(unsaid))) {
      add(setting.key, setting.text(experiment));
    }
  }
  add("out", out);
  return line;
}

}  // namespace pfqi
