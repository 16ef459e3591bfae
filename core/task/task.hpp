#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/experiment/experiment.hpp"
#include "core/task/action_set.hpp"
#include "core/task/simulator.hpp"

namespace pfqi {

class GenerativeModel;
struct FiniteMdp;

using ActionChooser = std::function<Action(StateView state)>;

/// A fixed policy, acting at every step, whose return stands beside the learned ones.
struct Baseline {
  std::string name;
  ActionChooser choose;
};

/// A control problem with a simulator. Its functions may be called from any thread.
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
  std::function<std::unique_ptr<Simulator>(const Experiment&)> makeSimulator;

  /// Its simulator only goes through logged episodes, so it cannot tell what a policy earns.
  bool onlyReplays = false;
  bool takesPrices = false;
  /// The keys of settings that have no meaning here, and so stay as the preset has them.
  std::vector<std::string_view> fixedSettings;
  /// If set, there are just this many different episodes to score, and each evaluation plays all.
  std::function<int(const Experiment&)> scoredEpisodes;
  std::vector<Baseline> baselines;
  /// If set, what a reader of this experiment's results must know.
  std::function<std::string(const Experiment&)> caveat;
  /// If set, changes a state as a shove would. Each part of `shove` is from -1 to 1, in the
  /// picture.
  std::function<void(std::span<double> state, Point shove)> push;

  /// If set, the task is also known exactly.
  std::shared_ptr<const FiniteMdp> mdp;
  /// If set, the task can be planned for with options, and by default it is.
  std::function<std::shared_ptr<const GenerativeModel>(const Experiment&)> makeModel;
  std::vector<std::string> optionSets;  ///< The names that its model knows.

  [[nodiscard]] Algorithm usualAlgorithm() const {
    return makeModel ? Algorithm::Ofvi : Algorithm::Pfqi;
  }
  [[nodiscard]] Experiment preset(Preset which, const Inputs& inputs = {},
                                  std::optional<Algorithm> algorithm = {}) const;
  /// The length of one base step in this experiment.
  [[nodiscard]] double baseStepSeconds(const Experiment& experiment) const;
  /// Decisions a second when each action is held for `persistence` base steps, if that is known.
  [[nodiscard]] std::optional<double> controlHertz(const Experiment& experiment,
                                                   int persistence) const;
};

/// Throws InputError, which lists the known names.
const Task& findTask(std::span<const Task> tasks, std::string_view name);

}  // namespace pfqi
