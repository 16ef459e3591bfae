#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/experiment/experiment.hpp"
#include "core/task/action_set.hpp"
#include "core/task/simulator.hpp"

namespace pfqi {

/// A control problem with a simulator. Its functions may be called from any thread.
struct Task {
  std::string name;     ///< On the command line and in files: "mountain-car".
  std::string title;    ///< In the window: "Mountain Car".
  std::string summary;  ///< One sentence.
  std::vector<std::string> stateNames;
  ActionSet actions;
  double stepSeconds = 1;  ///< Before an experiment divides it.

  /// Sets what is particular to this task, in an experiment that holds its preset's common values.
  std::function<void(Experiment&)> adjustPreset;
  std::function<std::unique_ptr<Simulator>(const Experiment&)> makeSimulator;

  [[nodiscard]] Experiment preset(Preset which) const;
  /// The length of one base step in this experiment.
  [[nodiscard]] double baseStepSeconds(const Experiment& experiment) const;
  /// Decisions a second when each action is held for `persistence` base steps.
  [[nodiscard]] double controlHertz(const Experiment& experiment, int persistence) const;
};

/// Throws InputError, which lists the known names.
const Task& findTask(std::span<const Task> tasks, std::string_view name);

}  // namespace pfqi
