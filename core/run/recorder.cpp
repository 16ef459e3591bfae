#include "core/run/recorder.hpp"

#include <chrono>
#include <condition_variable>
#include <utility>

#include "core/store/format.hpp"

namespace pfqi {

Recorder::Recorder(std::unique_ptr<ResultWriter> writer, std::vector<Arm> arms, RunControl& control)
    : writer_(std::move(writer)),
      arms_(std::move(arms)),
      control_(control),
      lastKept_(arms_.size()),
      thread_([this](const std::stop_token& finishing) { writeUntil(finishing); }) {}

void Recorder::addNote(std::string note) {
  const std::scoped_lock lock(mutex_);
  pending_.notes.push_back(std::move(note));
}

void Recorder::addBaseline(BaselineReturn baseline) {
  const std::scoped_lock lock(mutex_);
  pending_.baselines.push_back(std::move(baseline));
}

void Recorder::addCheckpoint(const Checkpoint& checkpoint, const QFunction& q,
                             std::vector<double> memory) {
  const bool isFinal = checkpoint.iteration == arms_[checkpoint.arm].finalIteration;
  std::vector<std::uint8_t> policy;
  if (isFinal && checkpoint.run == 0) {
    policy = q.encode();
  }

  const std::scoped_lock lock(mutex_);
  pending_.checkpoints.push_back(checkpoint);
  std::erase_if(pending_.memories, [&](const StoredMemory& earlier) {
    return earlier.arm == checkpoint.arm && earlier.run == checkpoint.run && !earlier.kept;
  });
  if (!policy.empty()) {
    pending_.policies.push_back({checkpoint.arm, checkpoint.iteration, std::move(policy)});
  }
  if (!isFinal) {
    StoredMemory stored{checkpoint.arm, checkpoint.run, checkpoint.iteration, std::move(memory)};
    stored.kept = isWorthKeeping(stored);
    lastKept_[stored.arm] = stored.kept ? stored.iteration : lastKept_[stored.arm];
    pending_.memories.push_back(std::move(stored));
  }
}

/// All of the first run's, or else as many as fit, evenly spread.
bool Recorder::isWorthKeeping(const StoredMemory& memory) const {
  const double share = static_cast<double>(memory.numbers.size() * sizeof(double) * arms_.size()) /
                       format::historyBytes;
  return memory.run == 0 &&
         memory.iteration - lastKept_[memory.arm] >= share * arms_[memory.arm].finalIteration;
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
      writer_->append(records);
    }
  }
} catch (...) {
  failure_ = std::current_exception();
  control_.stop();
}

}  // namespace pfqi
