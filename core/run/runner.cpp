#include "core/run/runner.hpp"

#include <algorithm>
#include <deque>
#include <exception>
#include <mutex>
#include <utility>

#include <fmt/format.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include "core/base/memory.hpp"
#include "core/run/evaluate.hpp"
#include "core/run/lesson.hpp"

namespace pfqi {
namespace {

/// The bound on a wave's batches and resting learners, and the same again on the learners at work.
/// One batch and one learner are always allowed.
constexpr std::size_t memoryBudget = std::size_t{640} << 20;
/// Enough for the bands to grow with the curves, and few enough for an early final answer.
constexpr int runsPerWave = 3;

/// The unfinished arms of one run that share a lesson.
struct Class {
  int run;
  std::vector<int> arms;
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

class Runner {
 public:
  Runner(const Task& task, const Experiment& experiment, Assignment assignment,
         RunListener& listener, RunControl& control)
      : task_(task),
        experiment_(experiment),
        arms_(armsOf(experiment)),
        assignment_(std::move(assignment)),
        listener_(listener),
        control_(control),
        threads_(tbb::this_task_arena::max_concurrency()) {}

  void run() {
    requireMemory(resultBytes(), "Keeping so many checkpoints");
    planClasses();
    while (!classes_.empty()) {
      runWave();
    }
  }

 private:
  [[nodiscard]] std::size_t resultBytes() const {
    const std::size_t points = std::min(experiment_.checkpoints, experiment_.iterations);
    return sizeof(Checkpoint) * points * arms_.size() * experiment_.runs / assignment_.shard.count;
  }

  void planClasses() {
    for (int arm = 0; arm < std::ssize(arms_); ++arm) {
      const double whole = costOf(experiment_, arms_[arm]);
      for (int run = 0; run < experiment_.runs; ++run) {
        if (isLeft(arm, run)) {
          const StoredMemory* memory = memoryOf(arm, run);
          totalCost_ +=
              memory != nullptr ? costOf(experiment_, arms_[arm], memory->iteration) : whole;
        }
      }
    }
    for (int run = 0; run < experiment_.runs; ++run) {
      for (int arm = 0; arm < std::ssize(arms_); ++arm) {
        if (isLeft(arm, run)) {
          enrol(arm, run);
        }
      }
    }
  }

  [[nodiscard]] bool isLeft(int arm, int run) const {
    return assignment_.shard.has(run) &&
           (assignment_.earlier == nullptr || !assignment_.earlier->isFinished(arm, run));
  }

  [[nodiscard]] const StoredMemory* memoryOf(int arm, int run) const {
    const auto found = std::ranges::find_if(assignment_.memories, [&](const StoredMemory& memory) {
      return memory.arm == arm && memory.run == run && memory.iteration < arms_[arm].finalIteration;
    });
    return found == assignment_.memories.end() ? nullptr : &*found;
  }

  void enrol(int arm, int run) {
    if (classes_.empty() || classes_.back().run != run ||
        !shareLesson(arms_[classes_.back().arms.front()], arms_[arm])) {
      classes_.push_back({run, {}});
    }
    classes_.back().arms.push_back(arm);
  }

  void runWave() {
    std::vector<std::shared_ptr<const Lesson>> lessons;
    JobQueue queue;
    const int firstRun = classes_.front().run;
    std::size_t bytes = 0;
    std::size_t jobs = 0;
    std::size_t workingBytes = 1;
    do {
      const Class next = std::move(classes_.front());
      classes_.pop_front();
      const Lesson::Bytes own = lessons.emplace_back(start(next, queue))->bytes();
      bytes += own.shared + next.arms.size() * own.restingLearner;
      jobs += next.arms.size();
      workingBytes = std::max(workingBytes, own.workingLearner);
    } while (!classes_.empty() && bytes + bytes / lessons.size() <= memoryBudget &&
             (classes_.front().run - firstRun < runsPerWave * assignment_.shard.count ||
              jobs < threads_));

    // Threads that get no learner of their own help the others with their trees.
    const std::size_t workers = std::clamp(memoryBudget / workingBytes, std::size_t{1}, threads_);
    tbb::task_group group;
    for (std::size_t worker = 0; worker < workers; ++worker) {
      group.run([&] { work(queue); });
    }
    group.wait();
    if (failure_) {
      std::rethrow_exception(failure_);
    }
  }

  std::shared_ptr<const Lesson> start(const Class& group, JobQueue& queue) {
    std::shared_ptr<const Lesson> lesson = loggedLesson_ ? loggedLesson_ : prepare(group);
    loggedLesson_ = experiment_.log ? lesson : nullptr;
    if (std::exchange(latestRun_, group.run) != group.run) {
      for (BaselineReturn& baseline :
           Examiner(task_, experiment_, group.run, control_).baselines()) {
        listener_.measured(std::move(baseline));
      }
    }
    for (const int arm : group.arms) {
      auto learner = lesson->makeLearner(arms_[arm], group.run, control_);
      if (const StoredMemory* memory = memoryOf(arm, group.run)) {
        learner->restore(memory->iteration, memory->numbers);
      }
      queue.add({arm, group.run, std::move(learner)});
    }
    return lesson;
  }

  std::shared_ptr<const Lesson> prepare(const Class& group) {
    const Arm& arm = arms_[group.arms.front()];
    std::shared_ptr<const Lesson> lesson =
        prepareLesson(task_, experiment_, arm, group.run, control_);
    const Lesson::Bytes bytes = lesson->bytes();
    requireMemory(bytes.shared + bytes.workingLearner + group.arms.size() * bytes.restingLearner +
                      (assignment_.keepsPolicies ? group.arms.size() * bytes.policy : 0),
                  "Training with these settings");
    if (latestRun_ < 0) {
      announce();
    }
    // A study has many batches in a run, and the same is often true of most.
    const std::string where = experiment_.log ? ""
                              : experiment_.study == Study::None
                                  ? fmt::format("Run {}: ", group.run + 1)
                                  : "Of some of the study's batches: ";
    for (const std::string& finding : lesson->findings()) {
      listener_.noted(where + finding);
    }
    return lesson;
  }

  void announce() {
    listener_.started();
    if (task_.caveat) {
      listener_.noted(task_.caveat(experiment_));
    }
    if (experiment_.log && experiment_.runs > 1) {
      listener_.noted(
          "Every run learns from the same log, so the intervals show only the regressor's "
          "randomness, not that of the data.");
    }
  }

  void work(JobQueue& queue) try {
    while (std::optional<Job> job = queue.take()) {
      job->learner->advance(
          {.iterated = [&](double cost) { listener_.iterated(cost / totalCost_); },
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
    Checkpoint checkpoint{job.arm, job.run, milestone.iteration, milestone.values};
    Examiner(task_, experiment_, job.run, control_).score(arms_[job.arm], *milestone.q, checkpoint);
    listener_.reached(checkpoint, std::move(milestone.q), std::move(milestone.memory));
  }

  const Task& task_;
  const Experiment& experiment_;
  const std::vector<Arm> arms_;
  const Assignment assignment_;
  RunListener& listener_;
  RunControl& control_;
  std::size_t threads_;

  std::deque<Class> classes_;  // Those that have yet to start.
  double totalCost_ = 0;
  int latestRun_ = -1;
  std::shared_ptr<const Lesson> loggedLesson_;  // With a log, every run has this one.
  std::once_flag failed_;
  std::exception_ptr failure_;
};

}  // namespace

void runExperiment(const Task& task, const Experiment& experiment, Assignment assignment,
                   RunListener& listener, RunControl& control) {
  tbb::task_arena arena(assignment.threads > 0 ? assignment.threads : tbb::task_arena::automatic);
  arena.execute([&] { Runner(task, experiment, std::move(assignment), listener, control).run(); });
}

}  // namespace pfqi
