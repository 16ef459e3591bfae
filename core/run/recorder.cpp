#include "core/run/recorder.hpp"

#include <chrono>
#include <condition_variable>
#include <utility>

namespace pfqi {

Recorder::Recorder(const std::filesystem::path& path, const Experiment& experiment,
                   IfExists ifExists, RunControl& control)
    : writer_(path, experiment, ifExists),
      control_(control),
      thread_([this](const std::stop_token& finishing) { writeUntil(finishing); }) {}

void Recorder::addNote(std::string note) {
  const std::scoped_lock lock(mutex_);
  pending_.notes.push_back(std::move(note));
}

void Recorder::addBaseline(BaselineReturn baseline) {
  const std::scoped_lock lock(mutex_);
  pending_.baselines.push_back(std::move(baseline));
}

void Recorder::addCheckpoint(const Checkpoint& checkpoint) {
  const std::scoped_lock lock(mutex_);
  pending_.checkpoints.push_back(checkpoint);
}

void Recorder::addCheckpoint(const Checkpoint& checkpoint, std::vector<double> targets) {
  const std::scoped_lock lock(mutex_);
  pending_.checkpoints.push_back(checkpoint);
  std::erase_if(pending_.targets, [&](const StoredTargets& earlier) {
    return earlier.arm == checkpoint.arm && earlier.run == checkpoint.run;
  });
  pending_.targets.push_back(
      {checkpoint.arm, checkpoint.run, checkpoint.iteration, std::move(targets)});
}

void Recorder::addCheckpoint(const Checkpoint& checkpoint, const QFunction& finalPolicy) {
  StoredPolicy policy{checkpoint.arm, checkpoint.iteration, finalPolicy.encode()};
  const std::scoped_lock lock(mutex_);
  pending_.checkpoints.push_back(checkpoint);
  pending_.policies.push_back(std::move(policy));
}

void Recorder::finish() {
  thread_.request_stop();
  thread_.join();
  if (failure_) {
    std::rethrow_exception(failure_);
  }
}

void Recorder::writeUntil(const std::stop_token& finishing) try {
  constexpr std::chrono::milliseconds interval(200);
  std::condition_variable_any timer;
  for (bool last = false; !last;) {
    std::unique_lock lock(mutex_);
    last = timer.wait_for(lock, finishing, interval, [&] { return finishing.stop_requested(); });
    const Records records = std::exchange(pending_, {});
    lock.unlock();
    if (!records.checkpoints.empty() || !records.notes.empty() || !records.baselines.empty()) {
      writer_.append(records);
    }
  }
} catch (...) {
  failure_ = std::current_exception();
  control_.stop();
}

}  // namespace pfqi
