#include "core/run/training.hpp"

#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>
#include <utility>

#include "core/experiment/settings.hpp"
#include "core/run/progress_meter.hpp"
#include "core/run/recorder.hpp"
#include "core/run/runner.hpp"

namespace pfqi {

/// Passes what the runner reports to the result file and to whoever takes the updates.
class Training::Worker final : private RunListener {
 public:
  Worker(Task task, Experiment experiment, TrainingOptions options)
      : task_(std::move(task)),
        experiment_(std::move(experiment)),
        options_(std::move(options)),
        thread_([this] { run(); }) {}

  ~Worker() override { stop(); }

  void setPaused(bool paused) {
    const std::scoped_lock lock(mutex_);
    paused ? control_.pause() : control_.resume();
    if (!update_.ended()) {
      meter_.setRunning(!control_.paused());
    }
  }

  void stop() { control_.stop(); }

  TrainingUpdate takeUpdate(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    ended_.wait_for(lock, patience, [&] { return update_.ended(); });
    TrainingUpdate update = std::exchange(update_, {});
    update_.state = update.state;
    update_.error = update.error;
    update.progress = meter_.read();
    if (update.state == TrainingState::Finished) {
      update.progress.fraction = 1;
    } else if (!update.ended() && control_.paused()) {
      update.state = TrainingState::Paused;
    }
    return update;
  }

 private:
  void run() {
    TrainingState state = TrainingState::Failed;
    std::exception_ptr error;
    try {
      state = train();
    } catch (...) {
      error = std::current_exception();
    }
    recorder_.reset();
    const std::scoped_lock lock(mutex_);
    update_.state = state;
    update_.error = error;
    meter_.setRunning(false);
    ended_.notify_all();
  }

  TrainingState train() {
    refuse(validate(task_, experiment_));
    Assignment assignment{options_.shard, options_.threads, options_.keepsPolicies};
    std::optional<StoredResult> earlier;
    if (options_.resumes) {
      auto writer = std::make_unique<ResultWriter>(options_.resultPath);
      writer->extendTo(experiment_);
      earlier = readResult(options_.resultPath, {&task_, 1});
      assignment.shard = earlier->shard;
      assignment.earlier = &earlier->results;
      assignment.memories = readModels(options_.resultPath, {.policies = false}).memories;
      recorder_.emplace(std::move(writer), armsOf(experiment_), control_);
    } else {
      requireWritable(options_.resultPath, options_.ifExists);
    }
    TrainingState state = TrainingState::Finished;
    try {
      runExperiment(task_, experiment_, std::move(assignment), *this, control_);
    } catch (const Stopped&) {
      state = TrainingState::Stopped;
    }
    started();  // Even a training that is stopped at once leaves its result.
    recorder_->finish();
    return state;
  }

  // Not before now, so that a batch that is refused replaces no file.
  void started() override {
    if (!recorder_) {
      recorder_.emplace(std::make_unique<ResultWriter>(options_.resultPath, experiment_,
                                                       options_.ifExists, options_.shard),
                        armsOf(experiment_), control_);
    }
  }

  void iterated(double share) override {
    const std::scoped_lock lock(mutex_);
    meter_.addIteration(share);
  }

  void reached(const Checkpoint& checkpoint, std::shared_ptr<const QFunction> q,
               std::vector<double> memory) override {
    recorder_->addCheckpoint(checkpoint, *q, std::move(memory));
    const std::scoped_lock lock(mutex_);
    update_.checkpoints.push_back(checkpoint);
    if (checkpoint.run == 0 && options_.keepsPolicies) {
      std::erase_if(update_.policies,
                    [&](const LearnedPolicy& older) { return older.arm == checkpoint.arm; });
      update_.policies.push_back({checkpoint.arm, checkpoint.iteration, std::move(q)});
    }
  }

  void measured(BaselineReturn baseline) override {
    recorder_->addBaseline(baseline);
    const std::scoped_lock lock(mutex_);
    update_.baselines.push_back(std::move(baseline));
  }

  void noted(std::string note) override {
    const std::scoped_lock lock(mutex_);
    if (noted_.insert(note).second) {
      recorder_->addNote(note);
      update_.notes.push_back(std::move(note));
    }
  }

  const Task task_;
  const Experiment experiment_;
  const TrainingOptions options_;
  RunControl control_;
  std::optional<Recorder> recorder_;

  std::mutex mutex_;  // Guards the update, the notes and the meter.
  std::condition_variable ended_;
  TrainingUpdate update_;
  std::set<std::string> noted_;
  ProgressMeter meter_;

  std::jthread thread_;  // Last, so that it starts after the rest and is joined before them.
};

Training::Training(const Task& task, Experiment experiment, TrainingOptions options)
    : worker_(std::make_unique<Worker>(task, std::move(experiment), std::move(options))) {}

Training::~Training() = default;

void Training::pause() {
  worker_->setPaused(true);
}

void Training::resume() {
  worker_->setPaused(false);
}

void Training::stop() {
  worker_->stop();
}

TrainingUpdate Training::takeUpdate(std::chrono::milliseconds patience) {
  return worker_->takeUpdate(patience);
}

}  // namespace pfqi
