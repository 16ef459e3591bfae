#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <span>

#include <QStringList>

#include "core/results/summary.hpp"
#include "core/run/policy_archive.hpp"
#include "core/run/training.hpp"

namespace pfqi {

/// One experiment in the window's list.
struct OpenExperiment {
  /// An Empty one is a draft, which has not been run. While Opening, the results are there and the
  /// policies are on their way.
  enum class State { Empty, Running, Paused, Stopping, Finished, Stopped, Failed, Opening, Opened };

  OpenExperiment(StoredResult stored, std::filesystem::path file, State initial);

  [[nodiscard]] const Experiment& experiment() const { return problem.experiment; }
  [[nodiscard]] bool hasCheckpoints() const;
  [[nodiscard]] bool isFinished() const;
  /// Its result, and the files that it learned from. Nothing that is saved may replace them.
  [[nodiscard]] std::vector<std::string> files() const;

  void setPath(std::filesystem::path file);
  /// The same experiment, resolved again with its twins.
  void setProblem(Problem resolved);
  void addNotes(std::span<const Note> added);
  /// Makes room for more runs, more k or another judge, and keeps the twins. `larger` must
  /// include the experiment.
  void extendTo(const Problem& larger);

  State state;
  Problem problem;
  std::shared_ptr<Results> results;
  Summary summary;
  Shard shard;
  Progress progress;
  QStringList notes;
  QString error;  ///< Why the training failed, or why the policies could not be loaded.
  bool overlaid = false;

  std::filesystem::path path;  ///< The file that holds the results; empty for a draft.
  std::shared_ptr<PolicyArchive> archive;
  /// By arm. They are large, so they are kept only while it is on show or in training.
  std::map<int, LearnedPolicy> policies;

 private:
  void followProblem();
};

/// The settings in which an experiment differs from any of the others: "trees = 30, runs = 5".
QString distinction(const OpenExperiment& own, std::span<const OpenExperiment* const> others);

}  // namespace pfqi
