#pragma once

#include <chrono>
#include <exception>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/results/checkpoint.hpp"
#include "core/results/learned_policy.hpp"
#include "core/store/result_file.hpp"

namespace pfqi {

struct TrainingOptions {
  std::filesystem::path resultPath;
  IfExists ifExists = IfExists::Refuse;
  int threads = 0;  ///< 0 for every core.
  Shard shard;
  /// Goes on with the result at the path, in its own shard. The experiment must include its one.
  bool resumes = false;
  bool keepsPolicies = true;  ///< For TrainingUpdate::policies.
};

enum class TrainingState { Running, Paused, Finished, Stopped, Failed };

enum class Phase { FittingTwin, Learning, Judging };

struct Progress {
  Phase phase = Phase::Learning;
  double fraction = 0;  ///< Of the learning.
  double iterationsPerSecond = 0;
  double elapsedSeconds = 0;          ///< Pauses left out.
  std::optional<double> secondsLeft;  ///< Empty until there is enough to go on.
};

/// What has happened since the last update.
struct TrainingUpdate {
  TrainingState state = TrainingState::Running;
  Progress progress;
  std::vector<Checkpoint> checkpoints;
  std::vector<BaselineReturn> baselines;
  std::vector<LearnedPolicy> policies;  ///< At most one for each arm: its newest.
  /// The problem, resolved again with its twins. It comes before any checkpoint that rests on them.
  std::optional<Problem> problem;
  std::optional<Advice> advice;
  std::vector<Note> notes;  ///< What the user should know, such as an empty signal.
  /// Set when Failed. An InputError, such as a path that cannot be written, is the user's to fix.
  std::exception_ptr error;

  /// If so, this is the last update and the result file is closed.
  [[nodiscard]] bool ended() const {
    return state != TrainingState::Running && state != TrainingState::Paused;
  }
};

/// An experiment running on other threads and writing its result file. No call waits for the work,
/// except the destructor, which stops it first.
class Training {
 public:
  Training(Problem problem, TrainingOptions options);
  ~Training();

  void pause();
  void resume();
  /// Every finished checkpoint is kept.
  void stop();

  /// Waits for up to `patience` for the training to end.
  TrainingUpdate takeUpdate(std::chrono::milliseconds patience = {});

 private:
  class Worker;
  std::unique_ptr<Worker> worker_;
};

}  // namespace pfqi
