#include "core/run/runner.hpp"

#include <algorithm>
#include <deque>
#include <exception>
#include <mutex>
#include <utility>

#include <fmt/format.h>
#include <tbb/task_group.h>

#include "core/base/memory.hpp"
#include "core/base/parallel.hpp"
#include "core/run/evaluate.hpp"
#include "core/run/learner_factory.hpp"

namespace pfqi {
namespace {

/// The bound on a wave's batches and resting learners, and the same again on the learners at work.
/// One batch and one learner are always allowed.
constexpr std::size_t memoryBudget = std::size_t{640} << 20;
/// Enough for the bands to grow with the curves, and few enough for an early final answer.
constexpr int runsPerWave = 3;

/// The unfinished arms of one run that share a batch.
struct ArmGroup {
  int run;
  BatchPlan plan;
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
  Runner(const Problem& problem, Assignment assignment, RunListener& listener, RunControl& control)
      : problem_(problem),
        experiment_(problem.experiment),
        arms_(problem.arms),
        assignment_(std::move(assignment)),
        listener_(listener),
        control_(control),
        threads_(threadCount()) {}

  void run() {
    requireMemory(resultBytes(), "Keeping so many checkpoints");
    planGroups();
    while (!groups_.empty()) {
      runWave();
    }
  }

 private:
  [[nodiscard]] std::size_t resultBytes() const {
    const std::size_t points =
        std::min(experiment_.evaluation.checkpoints, experiment_.learning.iterations);
    return sizeof(Checkpoint) * points * arms_.size() * experiment_.runs / assignment_.shard.count;
  }

  void planGroups() {
    for (int arm = 0; arm < std::ssize(arms_); ++arm) {
      const double whole = costOf(experiment_, arms_[arm]);
      for (int run = 0; run < experiment_.runs; ++run) {
        if (isLeft(arm, run)) {
          const LearnerState* state = stateOf(arm, run);
          totalCost_ +=
              state != nullptr ? costOf(experiment_, arms_[arm], state->iteration) : whole;
        }
      }
    }
    for (int run = 0; run < experiment_.runs; ++run) {
      for (int arm = 0; arm < std::ssize(arms_); ++arm) {
        if (isLeft(arm, run)) {
          addToGroup(arm, run);
        }
      }
    }
  }

  [[nodiscard]] bool isLeft(int arm, int run) const {
    return assignment_.shard.has(run) &&
           (assignment_.earlier == nullptr || !assignment_.earlier->isFinished(arm, run));
  }

  [[nodiscard]] const LearnerState* stateOf(int arm, int run) const {
    const auto found = std::ranges::find_if(assignment_.states, [&](const LearnerState& state) {
      return state.arm == arm && state.run == run && state.iteration < arms_[arm].finalIteration;
    });
    return found == assignment_.states.end() ? nullptr : &*found;
  }

  void addToGroup(int arm, int run) {
    const BatchPlan plan = planOf(problem_, arms_[arm], run);
    if (groups_.empty() || groups_.back().run != run || groups_.back().plan != plan) {
      groups_.push_back({run, plan, {}});
    }
    groups_.back().arms.push_back(arm);
  }

  void runWave() {
    std::vector<std::shared_ptr<const LearnerFactory>> factories;
    JobQueue queue;
    const int firstRun = groups_.front().run;
    std::size_t bytes = 0;
    std::size_t jobs = 0;
    std::size_t workingBytes = 1;
    do {
      const ArmGroup next = std::move(groups_.front());
      groups_.pop_front();
      const LearnerFactory::Bytes own = factories.emplace_back(start(next, queue))->bytes();
      bytes += own.shared + next.arms.size() * own.restingLearner;
      jobs += next.arms.size();
      workingBytes = std::max(workingBytes, own.workingLearner);
    } while (!groups_.empty() && bytes + bytes / factories.size() <= memoryBudget &&
             (groups_.front().run - firstRun < runsPerWave * assignment_.shard.count ||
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

  std::shared_ptr<const LearnerFactory> start(const ArmGroup& group, JobQueue& queue) {
    std::shared_ptr<const LearnerFactory> factory = nextFactory_ ? nextFactory_ : prepare(group);
    const bool wantedAgain = !groups_.empty() && groups_.front().plan == group.plan;
    nextFactory_ = wantedAgain ? factory : nullptr;
    if (std::exchange(latestRun_, group.run) != group.run) {
      listener_.found({.baselines = evaluateBaselines(problem_, group.run, control_)});
    }
    for (const int arm : group.arms) {
      auto learner = factory->makeLearner(arms_[arm], group.run, control_);
      if (const LearnerState* state = stateOf(arm, group.run)) {
        learner->restore(state->iteration, state->numbers);
      }
      queue.add({arm, group.run, std::move(learner)});
    }
    return factory;
  }

  std::shared_ptr<const LearnerFactory> prepare(const ArmGroup& group) {
    std::shared_ptr<const LearnerFactory> factory =
        prepareLearners(problem_, group.plan, assignment_.fingerprints, control_);
    const LearnerFactory::Bytes bytes = factory->bytes();
    requireMemory(bytes.shared + bytes.workingLearner + group.arms.size() * bytes.restingLearner +
                      (assignment_.keepsPolicies ? group.arms.size() * bytes.policy : 0),
                  "Training with these settings");
    if (latestRun_ < 0) {
      listener_.started();
      for (const std::string& caveat : problem_.caveats) {
        listener_.found({.notes = {{caveat}}});
      }
    }
    listener_.found(factory->findings());
    return factory;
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
    evaluate(problem_, milestone.q, checkpoint, control_);
    listener_.reached(checkpoint, std::move(milestone.q), std::move(milestone.learnerState));
  }

  const Problem& problem_;
  const Experiment& experiment_;
  const std::vector<Arm>& arms_;
  const Assignment assignment_;
  RunListener& listener_;
  RunControl& control_;
  std::size_t threads_;

  std::deque<ArmGroup> groups_;  // Those that have yet to start.
  double totalCost_ = 0;
  int latestRun_ = -1;
  std::shared_ptr<const LearnerFactory>
      nextFactory_;  // If the next group has the last one's batch.
  std::once_flag failed_;
  std::exception_ptr failure_;
};

}  // namespace

void learn(const Problem& problem, Assignment assignment, RunListener& listener,
           RunControl& control) {
  Runner(problem, std::move(assignment), listener, control).run();
}

}  // namespace pfqi
