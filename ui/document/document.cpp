#include "ui/document/document.hpp"

#include <algorithm>
#include <set>

#include "ui/document/recent_runs.hpp"
#include "ui/document/sameness.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

constexpr std::chrono::milliseconds pollInterval{125};
constexpr std::size_t mostOpen = 20;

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
  const Subject first(tasks.front());
  shown_ = open_.emplace_back(makeDraft(resolve(first, first.preset(Preset::Quick)))).get();
}

std::vector<const OpenExperiment*> Document::all() const {
  std::vector<const OpenExperiment*> experiments(open_.size());
  std::ranges::transform(open_, experiments.begin(), &Entry::get);
  return experiments;
}

void Document::setDraft(const Problem& problem) {
  if (!areSame(problem, shown_->problem)) {
    *shown_ = std::move(*makeDraft(problem));
    announce();
  }
}

void Document::duplicate() {
  shown_->overlaid = shown_->state != State::Empty;
  put(makeDraft(shown_->problem), nullptr);
}

void Document::show(std::size_t position) {
  if (open_[position].get() != shown_) {
    show(*open_[position]);
  }
}

void Document::setOverlaid(std::size_t position, bool overlaid) {
  open_[position]->overlaid = overlaid;
  Q_EMIT statusChanged();
}

void Document::close() {
  if (shown_ == trained_) {
    endTraining();
  }
  if (open_.size() == 1) {
    put(makeDraft(shown_->problem), shown_);
    return;
  }
  const auto next =
      open_.erase(std::ranges::find(open_, std::exchange(shown_, nullptr), &Entry::get));
  show(next == open_.end() ? *open_.back() : **next);
}

void Document::open(const std::vector<std::filesystem::path>& paths) {
  for (const std::filesystem::path& path : paths) {
    resultReads_.run(
        [this, path, tasks = tasks_] {
          return [this, stored = readResult(path, tasks), whole = absolute(path)]() mutable {
            adopt(std::move(stored), whole);
          };
        },
        [this](const QString& message) {
          Q_EMIT fileFailed(tr("The file could not be opened."), message);
        });
  }
}

void Document::saveAs(const std::filesystem::path& path) {
  const QString title = tr("The result could not be saved.");
  if (const OpenExperiment* other = findByPath(path); other != nullptr && other != shown_) {
    Q_EMIT fileFailed(title, tr("Another open experiment is in that file. Close it first."));
    return;
  }
  writes_.run(
      [this, from = shown_->path, path, inputs = shown_->experiment().files(),
       results = shown_ == trained_ ? nullptr : shown_->results] {
        requireNoneOf(path, inputs);
        copyResult(from, path);
        return [this, from, path, results] {
          // Only a whole copy can stand in for the file.
          OpenExperiment* source = findByPath(from);
          if (source != nullptr && source != trained_ && source->results == results) {
            source->setPath(path);
            Q_EMIT statusChanged();
          }
          Q_EMIT saved(path);
        };
      },
      [this, title](const QString& message) { Q_EMIT fileFailed(title, message); });
}

void Document::attach(const Subject& started) {
  shown_->setProblem(resolve(started, shown_->experiment(), shown_->problem.twins));
  show(*shown_);
}

void Document::run(const Problem& problem) {
  resultReads_.dropAnswers();
  Entry entry = makeDraft(problem);
  entry->state = State::Running;
  entry->setPath(recent_runs::freshPath(fileStem(problem.subject).toStdString()));
  put(std::move(entry), shown_->state == State::Empty ? shown_ : nullptr);
  // Only now is no file half opened, which could lose it between its results and its policies.
  std::vector<std::filesystem::path> inUse(open_.size());
  std::ranges::transform(open_, inUse.begin(), &OpenExperiment::path);
  cleanUps_.run([fresh = shown_->path, inUse] { recent_runs::makeRoomFor(fresh, inUse); });
  train(false);
}

bool Document::canGoOnTo(const Problem& problem) const {
  return trained_ == nullptr && !loadingPolicies_ && shown_->hasCheckpoints() &&
         haveSameSubject(problem, shown_->problem) &&
         includes(problem.experiment, shown_->experiment()) &&
         (problem.experiment != shown_->experiment() || !shown_->isFinished());
}

void Document::goOnTo(const Problem& problem) {
  recalls_.cancel();
  shown_->extendTo(problem);
  shown_->error.clear();
  shown_->progress = {};
  train(true);
  announce();
}

void Document::setPaused(bool paused) {
  paused ? training_->pause() : training_->resume();
  trained_->state = paused ? State::Paused : State::Running;
  Q_EMIT statusChanged();
}

void Document::stop() {
  training_->stop();
  trained_->state = State::Stopping;
  Q_EMIT statusChanged();
}

void Document::recall(const std::vector<LearnedPolicy>& wanted) {
  recalls_.run(
      [this, policies = wanted, archive = shown_->archive](const RunControl& control) mutable {
        for (LearnedPolicy& policy : policies) {
          policy = archive->at(policy.arm, policy.iteration, control);
        }
        return [this, policies] {
          for (const LearnedPolicy& policy : policies) {
            Q_EMIT policyRecalled(policy);
          }
        };
      },
      [this](const QString& message) {
        shown_->error = tr("The earlier policy cannot be played. %1").arg(message);
        Q_EMIT statusChanged();
      });
}

Document::Entry Document::makeDraft(const Problem& problem) {
  // Twins belong to the result that they were fitted for.
  return std::make_unique<OpenExperiment>(
      StoredResult{problem.twins ? resolve(problem.subject, problem.experiment) : problem,
                   Results(problem.experiment)},
      "", State::Empty);
}

OpenExperiment* Document::findByPath(const std::filesystem::path& path) const {
  const auto found = std::ranges::find_if(open_, [&](const Entry& entry) {
    std::error_code missing;
    return equivalent(entry->path, path, missing);
  });
  return found == open_.end() ? nullptr : found->get();
}

void Document::put(Entry entry, const OpenExperiment* old) {
  OpenExperiment& added = *entry;
  if (old == nullptr) {
    if (open_.size() >= mostOpen) {
      open_.erase(std::ranges::find_if(open_, [&](const Entry& each) {
        return each.get() != shown_ && each.get() != trained_;
      }));
    }
    open_.push_back(std::move(entry));
  } else {
    shown_ = shown_ == old ? nullptr : shown_;
    *std::ranges::find(open_, old, &Entry::get) = std::move(entry);
  }
  show(added);
}

void Document::show(OpenExperiment& experiment) {
  if (shown_ != nullptr && shown_ != trained_) {
    shown_->policies.clear();
  }
  shown_ = &experiment;
  policyReads_.cancel();
  recalls_.cancel();
  loadingPolicies_ =
      shown_ != trained_ && (shown_->hasCheckpoints() || shown_->state == State::Opening);
  if (loadingPolicies_) {
    loadPolicies();
  }
  announce();
  Q_EMIT switched();
}

void Document::announce() {
  Q_EMIT replaced();
  for (const auto& [arm, policy] : shown_->policies) {
    Q_EMIT policyLearned(policy);
  }
  Q_EMIT summaryChanged();
  Q_EMIT statusChanged();
}

void Document::adopt(StoredResult stored, const std::filesystem::path& path) {
  OpenExperiment* same = findByPath(path);
  if (same != nullptr && same == trained_) {
    show(*same);
    return;
  }
  const bool onlyADraft = open_.size() == 1 && shown_->state == State::Empty;
  put(std::make_unique<OpenExperiment>(std::move(stored), path, State::Opening),
      onlyADraft ? shown_ : same);
  Q_EMIT opened(path);
}

void Document::loadPolicies() {
  const auto finish = [this] {
    loadingPolicies_ = false;
    shown_->state = shown_->state == State::Opening ? State::Opened : shown_->state;
    Q_EMIT statusChanged();
  };
  policyReads_.run(
      [this, finish, archive = shown_->archive](const RunControl& control) {
        return [this, finish, policies = archive->latest(control)] {
          for (const LearnedPolicy& policy : policies) {
            Q_EMIT policyLearned(shown_->policies[policy.arm] = policy);
          }
          finish();
        };
      },
      [this, finish](const QString& message) {
        shown_->error = tr("The policies cannot be played. %1").arg(message);
        finish();
      });
}

void Document::train(bool resumes) {
  trained_ = shown_;
  trained_->state = State::Running;
  trained_->progress.phase = trained_->problem.awaitedTwins ? Phase::FittingTwin : Phase::Learning;
  resumed_ = resumes;
  training_ = std::make_unique<Training>(
      trained_->problem, TrainingOptions{.resultPath = trained_->path, .resumes = resumes});
  pollTimer_.start();
  Q_EMIT statusChanged();
}

void Document::poll() {
  const TrainingUpdate update = training_->takeUpdate();
  OpenExperiment& own = *trained_;
  own.progress = update.progress;
  own.addNotes(update.notes);
  if (update.problem) {
    own.setProblem(*update.problem);
  }
  if (update.problem && shown_ == trained_) {
    announce();
  }
  for (const BaselineReturn& baseline : update.baselines) {
    own.results->add(baseline);
  }
  std::set<int> arms;
  for (const Checkpoint& checkpoint : update.checkpoints) {
    own.results->add(checkpoint);
    arms.insert(checkpoint.arm);
  }
  for (const LearnedPolicy& policy : update.policies) {
    own.policies[policy.arm] = policy;
  }
  if (update.advice) {
    own.results->setAdvice(*update.advice);
  }
  const bool hasNews = !arms.empty() || !update.baselines.empty() || update.advice;
  if (hasNews) {
    own.summary = summarize(*own.results);
  }
  if (hasNews && shown_ == trained_) {
    std::ranges::for_each(update.policies, std::bind_front(&Document::policyLearned, this));
    std::ranges::for_each(arms, std::bind_front(&Document::armAdvanced, this));
    Q_EMIT summaryChanged();
  }
  if (update.error) {
    own.error = tr("Training failed. %1").arg(errorText(update.error));
  }
  if (update.error && resumed_) {
    // The file may not have been extended, so only it can say what there is.
    Q_EMIT fileFailed(tr("Training could not go on."), errorText(update.error));
    open({own.path});
  }
  if (update.ended()) {
    own.state = endState(update.state);
    endTraining();
  }
  Q_EMIT statusChanged();
}

void Document::endTraining() {
  pollTimer_.stop();
  if (trained_ != shown_) {
    trained_->policies.clear();
  }
  trained_ = nullptr;
  // Its destructor waits for the workers.
  cleanUps_.run([training = std::shared_ptr(std::move(training_))]() mutable { training.reset(); });
}

}  // namespace pfqi
