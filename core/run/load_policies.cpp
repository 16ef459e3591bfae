#include "core/run/load_policies.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/parallel.hpp"
#include "core/batch/collect.hpp"
#include "core/forest/extra_trees.hpp"
#include "core/forest/forest_q.hpp"
#include "core/pfqi/learner.hpp"
#include "core/results/summary.hpp"
#include "core/store/result_file.hpp"

namespace pfqi {
namespace {

std::vector<LearnedPolicy> policiesOf(StoredModels models, const Task& task,
                                      const Experiment& experiment) {
  std::vector<LearnedPolicy> policies(models.policies.size());
  parallelFor(policies.size(), [&](std::size_t index) {
    const StoredPolicy& stored = models.policies[index];
    policies[index] = {stored.arm, stored.iteration,
                       decodeForestQ(stored.bytes, task.stateNames.size(), task.actions)};
  });

  std::erase_if(models.targets, [](const StoredTargets& stored) { return stored.run != 0; });
  if (models.targets.empty()) {
    return policies;
  }
  const RunControl control;
  const auto batch = batchOf(task, experiment, 0, control);
  const auto regressor = makeExtraTrees(*batch, experiment, control);
  for (const StoredTargets& stored : models.targets) {
    if (stored.targets.size() != batch->transitions.size() ||
        !std::ranges::all_of(stored.targets, [](double target) { return std::isfinite(target); })) {
      throw InputError("An unfinished policy in the result file does not match its batch.");
    }
    const int persistence = experiment.persistences.at(stored.arm);
    policies.push_back(
        {stored.arm, stored.iteration,
         refit(*regressor, experiment, 0, persistence, stored.iteration, stored.targets, control)});
  }
  return policies;
}

int armOf(const Results& results, std::optional<int> persistence) {
  const std::vector<int>& trained = results.experiment().persistences;
  if (!persistence) {
    const auto recommendation = summarize(results).recommendation;
    if (!recommendation) {
      throw InputError("The result has no recommendation yet. Choose a k.");
    }
    return recommendation->arm;
  }
  const auto found = std::ranges::find(trained, *persistence);
  if (found == trained.end()) {
    throw InputError(fmt::format("The result has no k = {}. It has {}.", *persistence,
                                 fmt::join(trained, ", ")));
  }
  return static_cast<int>(found - trained.begin());
}

}  // namespace

std::vector<LearnedPolicy> loadPolicies(const std::filesystem::path& path, const Task& task,
                                        const Experiment& experiment) {
  return policiesOf(readModels(path), task, experiment);
}

LearnedPolicy loadPolicy(const std::filesystem::path& path, const Task& task,
                         const Results& results, std::optional<int> persistence) {
  const int arm = armOf(results, persistence);
  const std::vector<LearnedPolicy> policies =
      policiesOf(readModels(path, arm), task, results.experiment());
  if (policies.empty()) {
    throw InputError(
        fmt::format("Training has not reached a checkpoint for {}.", results.arms()[arm].name));
  }
  return policies.front();
}

}  // namespace pfqi
