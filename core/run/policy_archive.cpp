#include "core/run/policy_archive.hpp"

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/parallel.hpp"
#include "core/results/summary.hpp"
#include "core/run/learner_factory.hpp"
#include "core/store/result_file.hpp"

namespace pfqi {

PolicyArchive::PolicyArchive(std::filesystem::path path, Problem problem)
    : path_(std::move(path)), problem_(std::move(problem)) {}

PolicyArchive::~PolicyArchive() = default;

LearnedPolicy PolicyArchive::at(int arm, int iteration, const RunControl& control) {
  return find(arm, 0, iteration, control).value();
}

std::optional<LearnedPolicy> PolicyArchive::latest(int arm, int run, const RunControl& control) {
  return find(arm, run, {}, control);
}

std::vector<LearnedPolicy> PolicyArchive::latest(const RunControl& control) {
  std::vector<LearnedPolicy> policies(problem_.arms.size());
  parallelFor(policies.size(), [&](std::size_t arm) {
    control.poll();
    policies[arm] = latest(static_cast<int>(arm), 0, control).value_or(LearnedPolicy());
  });
  std::erase_if(policies, [](const LearnedPolicy& policy) { return !policy.q; });
  return policies;
}

LearnedPolicy PolicyArchive::require(int arm, const RunControl& control) {
  const auto policy = latest(arm, 0, control);
  if (!policy) {
    throw InputError(
        fmt::format("The first run, whose policies are kept, has no checkpoint for {}.",
                    problem_.arms[arm].name));
  }
  return *policy;
}

std::optional<LearnedPolicy> PolicyArchive::find(int arm, int run, std::optional<int> iteration,
                                                 const RunControl& control) {
  const Arm& own = problem_.arms[arm];
  const Records stored = readLearning(path_, {.arm = arm, .run = run, .upTo = iteration});
  if (!stored.policies.empty()) {
    const StoredPolicy& policy = stored.policies.front();
    return LearnedPolicy{arm, policy.iteration, decodePolicy(policy.bytes, problem_, own)};
  }
  if (stored.states.empty() && !iteration) {
    return std::nullopt;
  }
  const auto factory = factoryFor(planOf(problem_, own, run), stored.fingerprints, control);
  const auto learner = factory->makeLearner(own, run, control);
  for (const LearnerState& state : stored.states) {
    learner->restore(state.iteration, state.numbers);
  }
  const int wanted = iteration.value_or(learner->latestMilestone());
  return LearnedPolicy{arm, wanted, learner->policyAt(wanted)};
}

std::shared_ptr<const LearnerFactory> PolicyArchive::factoryFor(const BatchPlan& plan,
                                                                const Fingerprints& fingerprints,
                                                                const RunControl& control) {
  const std::scoped_lock lock(mutex_);
  if (!factory_ || plan != plan_) {
    factory_ = prepareLearners(problem_, plan, fingerprints, control);
    plan_ = plan;
  }
  return factory_;
}

Choice choiceOf(const Results& results, const ChoiceRequest& request) {
  if (request.arm) {
    return {*request.arm, request.runAt.value_or(results.arms()[*request.arm].persistence)};
  }
  const std::optional<Advice> advice = summarize(results).advice;
  if (!advice) {
    throw InputError("The result has no advice yet. Choose a k.");
  }
  return {advice->choice.arm, request.runAt.value_or(advice->choice.runAt)};
}

}  // namespace pfqi
