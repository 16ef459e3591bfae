#include "core/run/training.hpp"

#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>
#include <utility>

#include <fmt/format.h>

#include "core/base/parallel.hpp"
#include "core/run/judging.hpp"
#include "core/run/progress_meter.hpp"
#include "core/run/recorder.hpp"
#include "core/run/runner.hpp"

namespace pfqi {

/// Passes what the runner reports to the result file and to whoever takes the updates.
class Training::Worker final : private RunListener {
 public:
  Worker(Problem problem, TrainingOptions options)
      : problem_(std::move(problem)),
        options_(std::move(options)),
        results_(problem_.experiment),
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
      withThreads(options_.threads, [&] { state = train(); });
    } catch (...) {
      error = std::current_exception();
    }
    recorder_.reset();
    writer_.reset();
    const std::scoped_lock lock(mutex_);
    update_.state = state;
    update_.error = error;
    meter_.setRunning(false);
    ended_.notify_all();
  }

  TrainingState train() {
    TrainingState state = TrainingState::Finished;
    try {
      Assignment assignment{options_.shard,
                            options_.keepsPolicies || problem_.judge || problem_.awaitedTwins};
      options_.resumes ? reopen(assignment)
                       : requireWritable(options_.resultPath, options_.ifExists);
      if (problem_.awaitedTwins) {
        fitAwaitedTwins(assignment.fingerprints);
      }
      const Shard shard = assignment.shard;
      const Results earlier = results_;
      assignment.earlier = &earlier;
      learn(problem_, std::move(assignment), *this, control_);
      judge(shard);
    } catch (const Stopped&) {
      state = TrainingState::Stopped;
    }
    started();  // Even a training that is stopped at once leaves its result.
    recorder_->finish();
    return state;
  }

  /// Changes the file only once it is known to be this problem's.
  void reopen(Assignment& assignment) {
    const std::filesystem::path& path = options_.resultPath;
    writer_.emplace(path);
    const StoredResult stored = readResult(path, {&problem_.subject.task(), 1});
    if (stored.problem.twins && !problem_.twins) {
      adopt(stored.problem.twins);
    }
    // What began to learn from the log goes on there, even if a twin is now to judge it.
    if (problem_.awaitedTwins && !stored.results.checkpoints().empty()) {
      problem_.awaitedTwins->learns = false;
    }
    // New arms learn from every old batch. New runs learn from none, but must come from the same
    // simulator.
    const Fingerprints known = problem_.batches ? readFingerprints(path) : Fingerprints();
    for (const auto& [plan, fingerprint] : known) {
      std::ignore = problem_.batches->batchOf(plan, known, control_);
      if (problem_.arms.size() == stored.problem.arms.size()) {
        break;
      }
    }
    writer_->extendTo(problem_.experiment);
    results_ = stored.results.extendedTo(problem_.experiment);
    Records learning = readLearning(path, {.policies = false});
    assignment.shard = stored.shard;
    assignment.states = std::move(learning.states);
    assignment.fingerprints = std::move(learning.fingerprints);
  }

  void enter(Phase phase) {
    const std::scoped_lock lock(mutex_);
    meter_.enter(phase);
  }

  void fitAwaitedTwins(const Fingerprints& fingerprints) {
    enter(Phase::FittingTwin);
    const std::shared_ptr<const Batch> batch =
        problem_.firstBatch(fingerprints, control_, problem_.experiment.timing.span);
    if (batch->transitions.size() < fewestTwinRows) {
      throw InputError(fmt::format("A twin needs at least {} transitions, and the batch has {}.",
                                   fewestTwinRows, batch->transitions.size()));
    }
    unsavedTwins_ = std::make_shared<const Twins>(
        fitTwins(*batch, problem_.spaces, *problem_.awaitedTwins, control_));
    adopt(unsavedTwins_);
    enter(Phase::Learning);
  }

  void adopt(std::shared_ptr<const Twins> twins) {
    problem_ = resolve(problem_.subject, problem_.experiment, std::move(twins));
    const std::scoped_lock lock(mutex_);
    update_.problem = problem_;
  }

  void judge(Shard shard) {
    enter(Phase::Judging);
    started();
    recorder_->finish();  // The policies come from the file.
    recorder_.emplace(*writer_, problem_, control_);
    PolicyArchive archive(options_.resultPath, problem_);
    found({.checkpoints = completePairs(problem_, results_, archive, control_)});
    if (!results_.isFinished(shard) && problem_.awaitsJudge()) {
      const std::scoped_lock lock(mutex_);
      update_.notes.push_back(
          {"The policies are learned. To have them played and judged, resume with the simulator "
           "started."});
    } else if (!results_.isFinished(shard)) {
      const auto scored = [this](const ScoreKey& key, const std::vector<double>& returns) {
        recorder_->add({.scores = {{key, returns}}});
      };
      found({.advice = makeAdvice(problem_, results_, archive, readScores(options_.resultPath),
                                  scored, control_)});
    }
  }

  // Not before now, so that a batch that is refused replaces no file.
  void started() override {
    if (!writer_) {
      writer_.emplace(options_.resultPath, problem_, options_.ifExists, options_.shard);
    }
    if (!recorder_) {
      recorder_.emplace(*writer_, problem_, control_);
      recorder_->add({.twins = unsavedTwins_});
    }
  }

  void iterated(double share) override {
    const std::scoped_lock lock(mutex_);
    meter_.addIteration(share);
  }

  void reached(const Checkpoint& checkpoint, std::shared_ptr<const QFunction> q,
               std::vector<double> state) override {
    recorder_->addCheckpoint(checkpoint, *q, std::move(state));
    const std::scoped_lock lock(mutex_);
    results_.add(update_.checkpoints.emplace_back(checkpoint));
    if (checkpoint.run == 0 && options_.keepsPolicies) {
      std::erase_if(update_.policies,
                    [&](const LearnedPolicy& older) { return older.arm == checkpoint.arm; });
      update_.policies.push_back({checkpoint.arm, checkpoint.iteration, std::move(q)});
    }
  }

  void found(Records records) override {
    const std::scoped_lock lock(mutex_);
    for (const Checkpoint& checkpoint : records.checkpoints) {
      results_.add(update_.checkpoints.emplace_back(checkpoint));
    }
    for (const BaselineReturn& baseline : records.baselines) {
      results_.add(update_.baselines.emplace_back(baseline));
    }
    std::ranges::copy_if(records.notes, std::back_inserter(update_.notes),
                         [&](const Note& note) { return noted_.insert(note.text).second; });
    if (records.advice) {
      update_.advice = records.advice;
    }
    recorder_->add(std::move(records));
  }

  Problem problem_;  // Changes only before learning starts.
  std::shared_ptr<const Twins> unsavedTwins_;
  const TrainingOptions options_;
  RunControl control_;
  std::optional<ResultWriter> writer_;
  std::optional<Recorder> recorder_;

  std::mutex mutex_;  // Guards what follows, while several threads work.
  std::condition_variable ended_;
  Results results_;
  TrainingUpdate update_;
  std::set<std::string> noted_;
  ProgressMeter meter_;

  std::jthread thread_;  // Last, so that it starts after the rest and is joined before them.
};

Training::Training(Problem problem, TrainingOptions options)
    : worker_(std::make_unique<Worker>(std::move(problem), std::move(options))) {}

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
