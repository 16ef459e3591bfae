#include "core/run/runner.hpp"

#include <algorithm>
#include <exception>
#include <mutex>
#include <utility>

#include <fmt/format.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include "core/batch/collect.hpp"
#include "core/batch/diagnose.hpp"
#include "core/forest/extra_trees.hpp"
#include "core/pfqi/learner.hpp"
#include "core/run/evaluate.hpp"

namespace pfqi {
namespace {

/// The bound on a wave's batches and resting learners, and the same again on the learners at work.
/// One run and one learner are always allowed.
constexpr std::size_t memoryBudget = std::size_t{640} << 20;
/// Enough for the bands to grow with the curves, and few enough for an early final answer.
constexpr std::size_t runsPerWave = 3;

/// A batch, and what the arms that learn from it share.
struct Run {
  std::shared_ptr<const Batch> batch;
  std::unique_ptr<Regressor> regressor;
};

struct Job {
  int arm;
  int run;
  std::unique_ptr<Learner> learner;
};

/// Hands out the job whose curve is shortest, so that all curves grow at once.
class JobQueue {
 public:
  void add(Job job) {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(std::move(job));
  }

  std::optional<Job> take() {
    const std::scoped_lock lock(mutex_);
    const auto next = std::ranges::min_element(jobs_, {}, [](const Job& job) {
      return std::pair(job.learner->latestMilestone(), job.run);
    });
    if (next == jobs_.end()) {
      return std::nullopt;
    }
    Job job = std::move(*next);
    jobs_.erase(next);
    return job;
  }

 private:
  std::mutex mutex_;
  std::vector<Job> jobs_;
};

/// In units of a fit that reuses its trees.
double cost(Structure structure) {
  return structure == Structure::Fresh ? 30 : 1;
}

double totalCost(const Experiment& experiment) {
  double total = 0;
  for (const int persistence : experiment.persistences) {
    const Schedule schedule(experiment, persistence);
    for (int iteration = 1; iteration <= schedule.lastIteration(); ++iteration) {
      total += cost(schedule.structure(iteration));
    }
  }
  return total * experiment.runs;
}

class Runner {
 public:
  Runner(const Task& task, const Experiment& experiment, RunListener& listener, RunControl& control)
      : task_(task),
        experiment_(experiment),
        listener_(listener),
        control_(control),
        threads_(tbb::this_task_arena::max_concurrency()),
        totalCost_(totalCost(experiment)) {}

  void run() {
    while (nextRun_ < experiment_.runs) {
      runWave();
    }
  }

 private:
  void runWave() {
    const std::size_t arms = experiment_.persistences.size();
    std::vector<std::shared_ptr<const Run>> runs;
    JobQueue queue;
    std::size_t bytes = 0;
    do {
      runs.push_back(startRun(nextRun_++, queue));
      bytes += restingBytes(*runs.back()->batch);
    } while (nextRun_ < experiment_.runs && bytes + bytes / runs.size() <= memoryBudget &&
             (runs.size() < runsPerWave || runs.size() * arms < threads_));

    // Threads that get no learner of their own help the others with their trees.
    const std::size_t workers =
        std::clamp(memoryBudget / runs.back()->regressor->workingBytes(), std::size_t{1}, threads_);
    tbb::task_group group;
    for (std::size_t worker = 0; worker < workers; ++worker) {
      group.run([&] { work(queue); });
    }
    group.wait();
    if (failure_) {
      std::rethrow_exception(failure_);
    }
  }

  /// Batch, features and slots, then each learner's targets and a checkpoint's two vectors.
  [[nodiscard]] std::size_t restingBytes(const Batch& batch) const {
    const std::size_t perTransition = sizeof(Transition) + 4 * sizeof(double) * batch.stateSize +
                                      3 * sizeof(double) * experiment_.persistences.size();
    return batch.transitions.size() * perTransition;
  }

  std::shared_ptr<const Run> prepareRun(int index) {
    auto run = std::make_shared<Run>(Run{batchOf(task_, experiment_, index, control_)});
    run->regressor = makeExtraTrees(*run->batch, experiment_, control_);
    if (index == 0) {
      listener_.started();
      if (task_.caveat) {
        listener_.noted(task_.caveat(experiment_));
      }
    }
    if (experiment_.log && experiment_.runs > 1) {
      listener_.noted(
          "Every run learns from the same log, so the intervals show only the forests' randomness, "
          "not that of the data.");
    }
    for (const std::string& finding : diagnose(*run->batch, experiment_.layout)) {
      listener_.noted(experiment_.log ? finding : fmt::format("Run {}: {}", index + 1, finding));
    }
    return run;
  }

  std::shared_ptr<const Run> startRun(int index, JobQueue& queue) {
    std::shared_ptr<const Run> run = loggedRun_ ? loggedRun_ : prepareRun(index);
    loggedRun_ = experiment_.log ? run : nullptr;
    for (const Baseline& baseline : task_.baselines) {
      const Evaluation evaluation{index, episodesToScore(experiment_.finalEpisodes), 1};
      listener_.measured(
          {baseline.name, index,
           expectedReturn(task_, experiment_, baseline.choose, evaluation, control_)});
    }
    int arm = 0;
    for (const int persistence : experiment_.persistences) {
      queue.add({arm++, index,
                 std::make_unique<Learner>(*run->batch, *run->regressor, experiment_, index,
                                           persistence, control_)});
    }
    return run;
  }

  void work(JobQueue& queue) try {
    while (std::optional<Job> job = queue.take()) {
      job->learner->advance(
          {.iterated =
               [&](Structure structure) { listener_.iterated(cost(structure) / totalCost_); },
           .reached = [&](Milestone milestone) { report(*job, std::move(milestone)); }});
      if (!job->learner->finished()) {
        queue.add(std::move(*job));
      }
    }
  } catch (...) {
    // The first to fail stops the others, whose Stopped must not hide the cause.
    std::call_once(failed_, [&] { failure_ = std::current_exception(); });
    control_.stop();
  }

  void report(const Job& job, Milestone milestone) {
    const int persistence = experiment_.persistences[job.arm];
    const bool isFinal = milestone.iteration == experiment_.finalIteration(persistence);
    const int episodes =
        episodesToScore(isFinal ? experiment_.finalEpisodes : experiment_.evaluationEpisodes);
    const ActionChooser greedy = [&](auto state) {
      return greedyAction(milestone.q->values(state));
    };
    if (!task_.onlyReplays) {
      milestone.values[Metric::ExpectedReturn] =
          expectedReturn(task_, experiment_, greedy, {job.run, episodes, persistence}, control_);
    }
    listener_.reached({job.arm, job.run, milestone.iteration, milestone.values},
                      std::move(milestone.q), std::move(milestone.targets));
  }

  [[nodiscard]] int episodesToScore(int asked) const {
    return task_.scoredEpisodes ? task_.scoredEpisodes(experiment_) : asked;
  }

  const Task& task_;
  const Experiment& experiment_;
  RunListener& listener_;
  RunControl& control_;
  std::size_t threads_;
  double totalCost_;
  int nextRun_ = 0;
  std::shared_ptr<const Run> loggedRun_;  // With a log, every run is this one.
  std::once_flag failed_;
  std::exception_ptr failure_;
};

}  // namespace

void runExperiment(const Task& task, const Experiment& experiment, int threads,
                   RunListener& listener, RunControl& control) {
  tbb::task_arena arena(threads > 0 ? threads : tbb::task_arena::automatic);
  arena.execute([&] { Runner(task, experiment, listener, control).run(); });
}

}  // namespace pfqi
