#include "ui/document/open_experiment.hpp"

#include <algorithm>

#include "core/experiment/experiment_text.hpp"
#include "core/log/log_task.hpp"

namespace pfqi {

OpenExperiment::OpenExperiment(std::span<const Task> tasks, StoredResult stored,
                               std::filesystem::path file, State initial)
    : state(initial),
      task(taskOf(tasks, stored.results.experiment())),
      results(std::make_shared<Results>(std::move(stored.results))),
      summary(summarize(*results)),
      shard(stored.shard) {
  addNotes(stored.notes);
  setPath(std::move(file));
}

bool OpenExperiment::hasCheckpoints() const {
  return std::ranges::any_of(summary.arms, [](const ArmSummary& arm) { return arm.iteration > 0; });
}

bool OpenExperiment::isFinished() const {
  // What failed to be written may be here all the same.
  return state != State::Failed && results->isFinished(shard);
}

void OpenExperiment::setPath(std::filesystem::path file) {
  path = std::move(file);
  archive = std::make_shared<PolicyArchive>(path, task, experiment());
}

void OpenExperiment::addNotes(std::span<const std::string> added) {
  for (const std::string& note : added) {
    if (const QString text = QString::fromStdString(note); !notes.contains(text)) {
      notes << text;
    }
  }
}

void OpenExperiment::extendTo(const Experiment& larger) {
  const auto before = std::exchange(results, std::make_shared<Results>(larger));
  const std::map<int, LearnedPolicy> oldPolicies = std::exchange(policies, {});
  for (Checkpoint checkpoint : before->checkpoints()) {
    checkpoint.arm = findArm(results->arms(), before->arms()[checkpoint.arm]);
    results->add(checkpoint);
  }
  for (const BaselineReturn& baseline : before->baselineReturns()) {
    results->add(baseline);
  }
  for (auto [arm, policy] : oldPolicies) {
    policy.arm = findArm(results->arms(), before->arms()[arm]);
    policies[policy.arm] = policy;
  }
  summary = summarize(*results);
  setPath(path);
}

QString distinction(const OpenExperiment& own, std::span<const OpenExperiment* const> others) {
  QStringList settings;
  for (const OpenExperiment* other : others) {
    for (const std::string& setting : differences(own.experiment(), other->experiment())) {
      settings << QString::fromStdString(setting);
    }
  }
  settings.removeDuplicates();
  return settings.join(", ");
}

}  // namespace pfqi
