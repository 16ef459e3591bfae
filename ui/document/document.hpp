#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include <QObject>
#include <QTimer>

#include "ui/document/background_jobs.hpp"
#include "ui/document/open_experiment.hpp"

namespace pfqi {

/// The open experiments, of which one is on show and at most one is training. No call waits for
/// slow work.
class Document : public QObject {
  Q_OBJECT

 public:
  using State = OpenExperiment::State;

  /// Starts with a draft of the first task. The tasks must outlive the document.
  explicit Document(std::span<const Task> tasks, QObject* parent = nullptr);

  [[nodiscard]] const OpenExperiment& shown() const { return *shown_; }
  /// Null if none is.
  [[nodiscard]] const OpenExperiment* inTraining() const { return trained_; }
  /// Oldest first, and never empty.
  [[nodiscard]] std::vector<const OpenExperiment*> all() const;

  /// Changes the experiment on show, which must be a draft.
  void setDraft(const Problem& problem);
  /// Adds a draft like the one on show, which then lies over it.
  void duplicate();
  void show(std::size_t position);
  void setOverlaid(std::size_t position, bool overlaid);
  /// Takes the one on show off the list, and stops any training of it. Its file stays.
  void close();

  /// Adds the results once they have been read. One that is open already is read again.
  void open(const std::vector<std::filesystem::path>& paths);
  /// Copies the checkpoints so far to `path`, replacing what is there.
  void saveAs(const std::filesystem::path& path);

  /// Gives the one on show its simulator, as Subject::withSimulator() has done. Requires that it is
  /// not training.
  void attach(const Subject& started);

  /// Trains it from its start. Requires that none is training.
  void run(const Problem& problem);
  /// Whether the one on show is part of this one, and has been trained less far than that.
  [[nodiscard]] bool canGoOnTo(const Problem& problem) const;
  /// Trains the rest, in the same file. Requires canGoOnTo().
  void goOnTo(const Problem& problem);
  // These require that one is training.
  void setPaused(bool paused);
  void stop();

  /// Asks for these arms and iterations of the one on show, in place of any asked for before.
  void recall(const std::vector<LearnedPolicy>& wanted);

 Q_SIGNALS:
  /// Another experiment is on show, and the form should follow. Comes after replaced().
  void switched();
  /// The problem or the results on show are other ones. summaryChanged() follows.
  void replaced();
  /// The arm has new checkpoints. summaryChanged() follows the last of these.
  void armAdvanced(int arm);
  void summaryChanged();
  void policyLearned(const pfqi::LearnedPolicy& policy);
  void policyRecalled(const pfqi::LearnedPolicy& policy);
  /// The list, or the state, progress, notes, error or path of anything in it.
  void statusChanged();
  void opened(const std::filesystem::path& path);
  void saved(const std::filesystem::path& path);
  void fileFailed(const QString& title, const QString& message);

 private:
  using Entry = std::unique_ptr<OpenExperiment>;

  static Entry makeDraft(const Problem& problem);
  [[nodiscard]] OpenExperiment* findByPath(const std::filesystem::path& path) const;
  /// In the place of `old`, or if that is null at the end of the list.
  void put(Entry entry, const OpenExperiment* old);
  void show(OpenExperiment& experiment);
  void announce();
  void adopt(StoredResult stored, const std::filesystem::path& path);
  void loadPolicies();
  void train(bool resumes);
  void poll();
  void endTraining();

  std::span<const Task> tasks_;
  std::vector<Entry> open_;
  OpenExperiment* shown_ = nullptr;
  OpenExperiment* trained_ = nullptr;
  bool loadingPolicies_ = false;
  bool resumed_ = false;

  std::unique_ptr<Training> training_;
  QTimer pollTimer_;
  BackgroundJobs resultReads_;
  LatestJob policyReads_;
  LatestJob recalls_;
  BackgroundJobs writes_;
  BackgroundJobs cleanUps_;
};

}  // namespace pfqi
