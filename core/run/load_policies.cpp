#include "core/run/load_policies.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "core/results/summary.hpp"
#include "core/run/lesson.hpp"
#include "core/store/result_file.hpp"

namespace pfqi {
namespace {

int armOf(const Results& results, const ArmChoice& choice) {
  if (!choice.persistence && !choice.name) {
    const auto recommendation = summarize(results).recommendation;
    if (!recommendation) {
      throw InputError("The result has no recommendation yet. Choose a k.");
    }
    return recommendation->arm;
  }
  const int variant = mainVariant(results.experiment());
  const auto found = std::ranges::find_if(results.arms(), [&](const Arm& arm) {
    return choice.name ? lowerCase(arm.name) == lowerCase(*choice.name)
                       : arm.variant == variant && arm.k() == choice.persistence;
  });
  if (found != results.arms().end()) {
    return static_cast<int>(found - results.arms().begin());
  }
  if (choice.persistence) {
    throw InputError(fmt::format("The result has no k = {}. It has {}.", *choice.persistence,
                                 fmt::join(results.experiment().persistences, ", ")));
  }
  std::vector<std::string> names(results.arms().size());
  std::ranges::transform(results.arms(), names.begin(),
                         [](auto& arm) { return excerpt(arm.name); });
  throw InputError(fmt::format("The result has no arm {}. It has {}.", excerpt(*choice.name),
                               listed(names, 12)));
}

}  // namespace

PolicyArchive::PolicyArchive(std::filesystem::path path, Task task, Experiment experiment)
    : path_(std::move(path)),
      task_(std::move(task)),
      experiment_(std::move(experiment)),
      arms_(armsOf(experiment_)) {}

PolicyArchive::~PolicyArchive() = default;

LearnedPolicy PolicyArchive::at(int arm, int iteration, const RunControl& control) {
  return find(arm, iteration, control).value();
}

std::optional<LearnedPolicy> PolicyArchive::latest(int arm, const RunControl& control) {
  return find(arm, {}, control);
}

std::vector<LearnedPolicy> PolicyArchive::latest(const RunControl& control) {
  std::vector<LearnedPolicy> policies(arms_.size());
  parallelFor(arms_.size(), [&](std::size_t arm) {
    control.poll();
    policies[arm] = latest(static_cast<int>(arm), control).value_or(LearnedPolicy());
  });
  std::erase_if(policies, [](const LearnedPolicy& policy) { return !policy.q; });
  return policies;
}

std::optional<LearnedPolicy> PolicyArchive::find(int arm, std::optional<int> iteration,
                                                 const RunControl& control) {
  const StoredModels models = readModels(path_, {.arm = arm, .run = 0, .upTo = iteration});
  if (!models.policies.empty()) {
    const StoredPolicy& stored = models.policies.front();
    return LearnedPolicy{arm, stored.iteration,
                         decodePolicy(stored.bytes, task_, experiment_, arms_[arm])};
  }
  if (models.memories.empty() && !iteration) {
    return std::nullopt;
  }
  const auto lesson = lessonOf(arm, control);
  const auto learner = lesson->makeLearner(arms_[arm], 0, control);
  for (const StoredMemory& memory : models.memories) {
    learner->restore(memory.iteration, memory.numbers);
  }
  const int wanted = iteration.value_or(learner->latestMilestone());
  return LearnedPolicy{arm, wanted, learner->policyAt(wanted)};
}

std::shared_ptr<const Lesson> PolicyArchive::lessonOf(int arm, const RunControl& control) {
  const std::scoped_lock lock(mutex_);
  if (!lesson_ || !shareLesson(arms_[lessonArm_], arms_[arm])) {
    lesson_ = prepareLesson(task_, experiment_, arms_[arm], 0, control);
    lessonArm_ = arm;
  }
  return lesson_;
}

LearnedPolicy loadPolicy(const std::filesystem::path& path, const Task& task,
                         const Results& results, const ArmChoice& choice) {
  const int arm = armOf(results, choice);
  const auto policy = PolicyArchive(path, task, results.experiment()).latest(arm, {});
  if (!policy) {
    throw InputError(
        fmt::format("The first run, whose policies are kept, has no checkpoint for {}.",
                    results.arms()[arm].name));
  }
  return *policy;
}

}  // namespace pfqi
