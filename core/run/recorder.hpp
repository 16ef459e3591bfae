#pragma once

#include <exception>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "core/base/run_control.hpp"
#include "core/regression/q_function.hpp"
#include "core/store/result_file.hpp"

namespace pfqi {

/// Writes a result file on a thread of its own, so that training never waits for the disk. What
/// arrives together goes into one transaction. Any thread may add to it.
class Recorder {
 public:
  /// If writing fails, it stops `control`, which must outlive it.
  Recorder(std::unique_ptr<ResultWriter> writer, std::vector<Arm> arms, RunControl& control);

  void addNote(std::string note);
  void addBaseline(BaselineReturn baseline);
  /// Keeps as much of the policy and the memory as the file is meant to hold.
  void addCheckpoint(const Checkpoint& checkpoint, const QFunction& q, std::vector<double> memory);

  /// Writes what is left, and throws if any writing failed.
  void finish();

 private:
  [[nodiscard]] bool isWorthKeeping(const StoredMemory& memory) const;
  void writeUntil(const std::stop_token& finishing);

  std::unique_ptr<ResultWriter> writer_;
  const std::vector<Arm> arms_;
  RunControl& control_;
  std::mutex mutex_;
  Records pending_;
  std::vector<int> lastKept_;  // By arm, an iteration of the first run.
  std::exception_ptr failure_;
  std::jthread thread_;
};

}  // namespace pfqi
