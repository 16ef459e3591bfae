#include "core/run/recorder.hpp"

#include <chrono>
#include <condition_variable>
#include <utility>

#include "core/store/format.hpp"

namespace pfqi {

Recorder::Recorder(ResultWriter& writer, const Problem& problem, RunControl& control)
    : writer_(writer),
      problem_(problem),
      control_(control),
      lastKept_(problem.arms.size()),
      thread_([this](const std::stop_token& finishing) { writeUntil(finishing); }) {}

void Recorder::add(Records records) {
  const std::scoped_lock lock(mutex_);
  (pending_ ? *pending_ : pending_.emplace()).append(std::move(records));
}

// No two threads add checkpoints of one arm and run at once, so `lastKept_` needs no lock.
void Recorder::addCheckpoint(const Checkpoint& checkpoint, const QFunction& q,
                             std::vector<double> state) {
  const auto& [arm, run, iteration] =
      std::tie(checkpoint.arm, checkpoint.run, checkpoint.iteration);
  const bool isFinal = iteration == problem_.arms[arm].finalIteration;
  Records records{.checkpoints = {checkpoint}};
  LearnerState stored{arm, run, iteration, std::move(state)};
  stored.kept = isWorthKeeping(stored);
  if (stored.kept && run == 0) {
    lastKept_[arm] = iteration;
  }
  if (stored.kept || !isFinal) {
    records.states.push_back(std::move(stored));
  }
  if (isFinal && run == 0) {
    records.policies.push_back({arm, iteration, q.encode()});
  }
  add(std::move(records));
}

/// Of the first run, as many earlier ones as fit, evenly spread. Of the others the last, while they
/// fit, so that their policies can be played at a k' that is added later.
bool Recorder::isWorthKeeping(const LearnerState& state) const {
  const int last = problem_.arms[state.arm].finalIteration;
  const double share =
      static_cast<double>(std::span(state.numbers).size_bytes() * problem_.arms.size()) /
      format::historyBytes;
  if (state.run == 0) {
    return state.iteration < last && state.iteration - lastKept_[state.arm] >= share * last;
  }
  return state.iteration == last && !problem_.pairPersistences.empty() && share * state.run <= 1;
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
    const std::optional<Records> records = std::exchange(pending_, {});
    lock.unlock();
    if (records) {
      writer_.append(*records);
    }
  }
} catch (...) {
  failure_ = std::current_exception();
  control_.stop();
}

}  // namespace pfqi
