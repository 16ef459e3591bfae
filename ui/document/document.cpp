#include "ui/document/document.hpp"

#include <algorithm>
#include <set>

#include "core/log/log_task.hpp"
#include "core/run/load_policies.hpp"
#include "ui/document/recent_runs.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

constexpr std::chrono::milliseconds pollInterval{125};

Document::State endState(TrainingState state) {
  switch (state) {
    case TrainingState::Finished:
      return Document::State::Finished;
    case TrainingState::Failed:
      return Document::State::Failed;
    default:
      return Document::State::Stopped;
  }
}

}  // namespace

Document::Document(std::span<const Task> tasks, QObject* parent) : QObject(parent), tasks_(tasks) {
  pollTimer_.setInterval(pollInterval);
  connect(&pollTimer_, &QTimer::timeout, this, &Document::poll);
}

void Document::run(const Experiment& experiment) {
  resultReads_.dropAnswers();
  replace({Results(experiment), {}}, recent_runs::freshPath(fileStem(experiment).toStdString()),
          State::Running);
  training_ = std::make_unique<Training>(task_, experiment, TrainingOptions{.resultPath = path_});
  pollTimer_.start();
  Q_EMIT statusChanged();
}

void Document::pause() {
  training_->pause();
  setState(State::Paused);
}

void Document::resume() {
  training_->resume();
  setState(State::Running);
}

void Document::stop() {
  training_->stop();
  setState(State::Stopping);
}

void Document::open(const std::filesystem::path& path) {
  resultReads_.dropAnswers();
  resultReads_.run(
      [this, path, tasks = tasks_] {
        return [this, path, stored = readResult(path, tasks)]() mutable {
          replace(std::move(stored), path, State::Opening);
          loadPoliciesFromFile();
          Q_EMIT statusChanged();
        };
      },
      [this](const QString& message) {
        Q_EMIT fileFailed(tr("The file could not be opened."), message);
      });
}

void Document::saveAs(const std::filesystem::path& path) {
  writes_.run(
      [this, from = path_, path, whole = !isTraining()] {
        copyResult(from, path);
        return [this, from, path, whole] {
          if (whole && path_ == from) {
            path_ = path;
            Q_EMIT statusChanged();
          }
          Q_EMIT saved(path);
        };
      },
      [this](const QString& message) {
        Q_EMIT fileFailed(tr("The result could not be saved."), message);
      });
}

bool Document::hasCheckpoints() const {
  return std::ranges::any_of(summary_.arms,
                             [](const ArmSummary& arm) { return arm.iteration > 0; });
}

void Document::replace(StoredResult stored, const std::filesystem::path& path, State state) {
  discardTraining();
  policyReads_.dropAnswers();
  state_ = state;
  task_ = taskOf(tasks_, stored.results.experiment());
  results_ = std::make_unique<Results>(std::move(stored.results));
  summary_ = summarize(*results_);
  progress_ = {};
  notes_.clear();
  addNotes(stored.notes);
  error_.clear();
  path_ = path;
  Q_EMIT replaced();
  Q_EMIT summaryChanged();
}

void Document::loadPoliciesFromFile() {
  policyReads_.run(
      [this, path = path_, task = task_, experiment = results_->experiment()] {
        return [this, policies = loadPolicies(path, task, experiment)] {
          for (const LearnedPolicy& policy : policies) {
            Q_EMIT policyLearned(policy);
          }
          setState(State::Opened);
        };
      },
      [this](const QString& message) {
        error_ = tr("The policies cannot be played. %1").arg(message);
        setState(State::Opened);
      });
}

void Document::poll() {
  const TrainingUpdate update = training_->takeUpdate();
  progress_ = update.progress;
  addNotes(update.notes);
  for (const LearnedPolicy& policy : update.policies) {
    Q_EMIT policyLearned(policy);
  }
  for (const BaselineReturn& baseline : update.baselines) {
    results_->add(baseline);
  }
  add(update.checkpoints);
  if (update.error) {
    error_ = tr("Training failed. %1").arg(errorText(update.error));
  }
  if (update.ended()) {
    state_ = endState(update.state);
    discardTraining();
    cleanUps_.run(&recent_runs::prune);
  }
  Q_EMIT statusChanged();
}

void Document::add(const std::vector<Checkpoint>& checkpoints) {
  if (checkpoints.empty()) {
    return;
  }
  std::set<int> arms;
  for (const Checkpoint& checkpoint : checkpoints) {
    results_->add(checkpoint);
    arms.insert(checkpoint.arm);
  }
  summary_ = summarize(*results_);
  for (const int arm : arms) {
    Q_EMIT armAdvanced(arm);
  }
  Q_EMIT summaryChanged();
}

void Document::addNotes(const std::vector<std::string>& notes) {
  for (const std::string& note : notes) {
    notes_.append(QString::fromStdString(note));
  }
}

void Document::setState(State state) {
  state_ = state;
  Q_EMIT statusChanged();
}

void Document::discardTraining() {
  if (!training_) {
    return;
  }
  pollTimer_.stop();
  // Its destructor waits for the workers.
  cleanUps_.run([training = std::shared_ptr(std::move(training_))]() mutable { training.reset(); });
}

}  // namespace pfqi
