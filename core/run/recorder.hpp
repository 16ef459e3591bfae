#pragma once

#include <exception>
#include <mutex>
#include <thread>

#include "core/base/run_control.hpp"
#include "core/regression/q_function.hpp"
#include "core/store/result_file.hpp"

namespace pfqi {

/// Writes a result file on a thread of its own, so that training never waits for the disk. What
/// arrives together goes into one transaction. Any thread may add to it.
class Recorder {
 public:
  /// If writing fails, it stops `control`. That, the writer and the problem must outlive it.
  Recorder(ResultWriter& writer, const Problem& problem, RunControl& control);

  void add(Records records);
  /// Keeps as much of the policy and the learner's state as the file is meant to hold.
  void addCheckpoint(const Checkpoint& checkpoint, const QFunction& q, std::vector<double> state);

  /// Writes what is left, and throws if any writing failed.
  void finish();

 private:
  [[nodiscard]] bool isWorthKeeping(const LearnerState& state) const;
  void writeUntil(const std::stop_token& finishing);

  ResultWriter& writer_;
  const Problem& problem_;
  RunControl& control_;

  std::mutex mutex_;
  std::optional<Records> pending_;
  std::vector<int> lastKept_;  // By arm, an iteration of the first run.

  std::exception_ptr failure_;
  std::jthread thread_;
};

}  // namespace pfqi
