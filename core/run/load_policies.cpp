#include "core/run/load_policies.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/input_error.hpp"
#include "core/base/parallel.hpp"
#include "core/batch/collect.hpp"
#include "core/forest/extra_trees.hpp"
#include "core/forest/forest_q.hpp"
#include "core/pfqi/learner.hpp"
#include "core/store/result_file.hpp"

namespace pfqi {

std::vector<LearnedPolicy> loadPolicies(const std::filesystem::path& path, const Task& task,
                                        const Experiment& experiment) {
  StoredModels models = readModels(path);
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
  const Batch batch = collectBatch(task, experiment, 0, control);
  const auto regressor = makeExtraTrees(batch, experiment, control);
  for (const StoredTargets& stored : models.targets) {
    if (stored.targets.size() != batch.transitions.size() ||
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

}  // namespace pfqi
