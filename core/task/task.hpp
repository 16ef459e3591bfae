#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/experiment/experiment.hpp"
#include "core/simulator/environment.hpp"
#include "core/simulator/policy.hpp"

namespace pfqi {

class GenerativeModel;
struct FiniteMdp;
struct Prices;

/// A task's own fixed policy, which acts at every step and serves as a baseline.
struct Rule {
  std::string name;
  ActionChooser choose;
};

/// The description of something to control. Its functions may be called from any thread.
struct Task {
  std::string name;     ///< On the command line and in files: "mountain-car".
  std::string title;    ///< In the window: "Mountain Car".
  std::string summary;  ///< One sentence.

  std::vector<std::string> stateNames;
  ActionSet actions;
  double stepSeconds = 1;             ///< Before an experiment divides it; 0 for no unit.
  double watchedStepsPerSecond = 20;  ///< The pace at which the viewer starts.

  /// Sets what is particular to this task, in an experiment that holds its preset's common values.
  std::function<void(Experiment&)> adjustPreset;
  /// Empty for a task that is known only by its data.
  std::function<std::unique_ptr<Simulator>(const Experiment&)> makeSimulator;
  TeamMaker teams;  ///< As Environment has it.
  /// If set, gives the same task on the user's own prices.
  std::function<Task(std::shared_ptr<const Prices>)> onPrices;

  /// The keys of settings that have no meaning here, and so stay as the preset has them.
  std::vector<std::string_view> fixedSettings;
  int distinctEpisodes = 0;  ///< As Environment has it.
  std::vector<Rule> rules;
  std::string caveat;  ///< What a reader of its results must know, if anything.
  Push push;
  /// If set, false for a state that the task can never be in, such as inside a wall.
  std::function<bool(StateView)> isPossible;

  /// If set, the task is also known exactly.
  std::shared_ptr<const FiniteMdp> mdp;
  /// If set, the task can be planned for with options, and by default it is.
  std::function<std::shared_ptr<const GenerativeModel>(const Experiment&)> makeModel;
  std::vector<std::string> optionSets;  ///< The names that its model knows.

  [[nodiscard]] Algorithm usualAlgorithm() const {
    return makeModel ? Algorithm::Ofvi : Algorithm::Pfqi;
  }
  [[nodiscard]] Experiment preset(Preset which, std::optional<Algorithm> algorithm = {}) const;
  /// Requires a simulator.
  [[nodiscard]] Environment environment(const Experiment& experiment) const;
};

/// Throws InputError, which lists the known names.
const Task& findTask(std::span<const Task> tasks, std::string_view name);

}  // namespace pfqi
