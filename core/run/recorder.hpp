#pragma once

#include <exception>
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
  /// Creates the file as ResultWriter does. If writing fails later, it stops `control`, which must
  /// outlive it.
  Recorder(const std::filesystem::path& path, const Experiment& experiment, IfExists ifExists,
           RunControl& control);

  void addNote(std::string note);
  void addBaseline(BaselineReturn baseline);
  void addCheckpoint(const Checkpoint& checkpoint);
  void addCheckpoint(const Checkpoint& checkpoint, std::vector<double> targets);
  void addCheckpoint(const Checkpoint& checkpoint, const QFunction& finalPolicy);

  /// Writes what is left, and throws if any writing failed.
  void finish();

 private:
  void writeUntil(const std::stop_token& finishing);

  ResultWriter writer_;
  RunControl& control_;
  std::mutex mutex_;
  Records pending_;
  std::exception_ptr failure_;
  std::jthread thread_;
};

}  // namespace pfqi
