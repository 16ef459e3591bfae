#include "ui/document/open_experiment.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/problem/experiment_text.hpp"

namespace pfqi {

OpenExperiment::OpenExperiment(StoredResult stored, std::filesystem::path file, State initial)
    : state(initial),
      problem(std::move(stored.problem)),
      results(std::make_shared<Results>(std::move(stored.results))),
      shard(stored.shard),
      path(std::move(file)) {
  addNotes(stored.notes);
  followProblem();
}

bool OpenExperiment::hasCheckpoints() const {
  return std::ranges::any_of(summary.arms, [](const ArmSummary& arm) { return arm.iteration > 0; });
}

bool OpenExperiment::isFinished() const {
  // What failed to be written may be here all the same.
  return state != State::Failed && results->isFinished(shard);
}

std::vector<std::string> OpenExperiment::files() const {
  std::vector<std::string> all = experiment().files();
  all.push_back(path);
  return all;
}

void OpenExperiment::setPath(std::filesystem::path file) {
  path = std::move(file);
  archive = std::make_shared<PolicyArchive>(path, problem);
}

void OpenExperiment::setProblem(Problem resolved) {
  problem = std::move(resolved);
  followProblem();
}

void OpenExperiment::followProblem() {
  results->setDoubt(problem.doubtOfIndex());
  summary = summarize(*results);
  setPath(path);
}

void OpenExperiment::addNotes(std::span<const Note> added) {
  for (const Note& note : added) {
    if (const QString text = QString::fromStdString(note.text); !notes.contains(text)) {
      notes << text;
    }
  }
}

void OpenExperiment::extendTo(const Problem& larger) {
  for (auto [arm, policy] : std::exchange(policies, {})) {
    policy.arm = findArm(larger.arms, problem.arms[arm]);
    policies[policy.arm] = policy;
  }
  results = std::make_shared<Results>(results->extendedTo(larger.experiment));
  setProblem(resolve(larger.subject, larger.experiment, problem.twins));
}

QString distinction(const OpenExperiment& own, std::span<const OpenExperiment* const> others) {
  constexpr std::size_t mostSettings = 3;
  std::vector<std::string> settings;
  for (const OpenExperiment* other : others) {
    for (const std::string& setting : differences(own.experiment(), other->experiment())) {
      if (std::ranges::count(settings, setting) == 0) {
        settings.push_back(setting);
      }
    }
  }
  return QString::fromStdString(listed(settings, mostSettings));
}

}  // namespace pfqi
