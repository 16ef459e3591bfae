#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/job_control.hpp"
#include "core/experiment/settings.hpp"
#include "core/log/log.hpp"
#include "core/outside/own_simulator.hpp"
#include "core/prices/prices.hpp"
#include "core/problem/batch_shelf.hpp"
#include "core/simulator/spaces.hpp"
#include "core/task/task.hpp"
#include "core/twin/behaviour.hpp"

namespace pfqi {

/// What was read from the user's files. A result keeps it, so it opens when they have gone.
struct UserData {
  std::shared_ptr<const Log> log;
  std::shared_ptr<const Prices> prices;
  std::optional<Behaviour> behaviour;  ///< Of the log.
  /// Null until the user has agreed to run it, whatever an experiment names.
  std::shared_ptr<const OwnSimulator> simulator;
  std::optional<Fingerprint> simulatorBehaviour;  ///< As it was when a result began.
  std::shared_ptr<BatchShelf> shelf;  ///< If the experiment has a simulator of the user's.

  /// Takes the log, and surveys it.
  void setLog(Log read, const RunControl& control);

  bool operator==(const UserData& other) const {
    return log == other.log && prices == other.prices && simulator == other.simulator;
  }
};

/// The steps after which a reward is worth a twentieth.
int lookAhead(double gamma);
/// A multiple of every preset k, so that none runs on and gains in B_k by that.
int evenIterations(int fewest);

Layout suitableLayout(std::size_t stateSize, const ActionSet& actions);

/// What experiments are about: a task, the user's data, or both. It says which settings have a
/// meaning, and what they start from.
class Subject {
 public:
  /// Finds the experiment's task. If that is missing, or no longer has the spaces that a result
  /// stored, those stand in for it. Throws InputError.
  Subject(std::span<const Task> tasks, const Experiment& experiment, UserData data = {},
          const std::optional<Spaces>& stored = {});
  explicit Subject(const Task& task);

  /// A bare log's has no simulator.
  [[nodiscard]] const Task& task() const { return task_; }
  [[nodiscard]] const UserData& data() const { return data_; }
  /// How the log's actions were chosen; empty if there is no log.
  [[nodiscard]] const std::optional<Behaviour>& behaviour() const { return data_.behaviour; }
  [[nodiscard]] bool isOwnSimulator() const { return task_.name == ownTaskName; }
  /// Whether it names a simulator of the user's that has not been started.
  [[nodiscard]] bool awaitsSimulator() const { return isOwnSimulator() && !data_.simulator; }
  /// The same with that simulator. Throws InputError if it is not the one that it was.
  [[nodiscard]] Subject withSimulator(std::shared_ptr<const OwnSimulator> simulator) const;
  /// "Cartpole", "plant.csv" or "plant.csv on Cartpole"
  [[nodiscard]] const std::string& title() const { return title_; }
  /// The task's name, or the log's without its suffix, to name files by.
  [[nodiscard]] const std::string& stem() const { return stem_; }

  /// The first is the usual one.
  [[nodiscard]] std::vector<Algorithm> algorithms() const;
  /// A preset with the settings that were given on import.
  [[nodiscard]] Experiment preset(Preset which, std::optional<Algorithm> algorithm = {}) const;
  /// Whether the user gives this setting with the files, so that no preset has a say in it.
  [[nodiscard]] bool asksOnImport(const Setting& setting) const;
  /// Whether the setting has a meaning in this experiment.
  [[nodiscard]] bool uses(const Setting& setting, const Experiment& experiment) const;
  /// An experiment to which there are none can run.
  [[nodiscard]] std::vector<Objection> objectionsTo(const Experiment& experiment) const;

  [[nodiscard]] Spaces spaces(const Experiment& experiment) const;

 private:
  [[nodiscard]] bool isBareLog() const { return task_.name == logTaskName; }

  Task task_;
  UserData data_;
  Experiment imported_;
  std::string title_;
  std::string stem_;
};

/// Reads the files that the experiment names, and makes their paths absolute, so that it runs from
/// any folder. It runs no code: a simulator that the experiment names must be given. Throws
/// InputError.
Subject loadSubject(std::span<const Task> tasks, Experiment draft, JobControl& control,
                    std::shared_ptr<const OwnSimulator> simulator = {});
/// The same, with the log that examineLog() gave for the draft.
Subject loadSubject(std::span<const Task> tasks, Experiment draft, Log log, JobControl& control);

}  // namespace pfqi
