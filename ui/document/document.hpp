#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>

#include <QObject>
#include <QStringList>
#include <QTimer>

#include "core/results/summary.hpp"
#include "core/run/training.hpp"
#include "ui/document/background_jobs.hpp"

namespace pfqi {

/// The open experiment: its training, its results and its file. No call waits for slow work.
class Document : public QObject {
  Q_OBJECT

 public:
  /// While Opening, the results are there and the policies are on their way.
  enum class State { Empty, Running, Paused, Stopping, Finished, Stopped, Failed, Opening, Opened };

  /// The tasks must outlive the document.
  explicit Document(std::span<const Task> tasks, QObject* parent = nullptr);

  /// Replaces the open experiment with a valid one, and trains it.
  void run(const Experiment& experiment);
  /// These three require isTraining().
  void pause();
  void resume();
  void stop();

  /// Replaces the open experiment once the file has been read, and keeps it if that fails.
  void open(const std::filesystem::path& path);
  /// Copies the checkpoints so far to `path`, replacing what is there. Requires hasCheckpoints().
  void saveAs(const std::filesystem::path& path);

  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] bool isTraining() const { return training_ != nullptr; }
  [[nodiscard]] bool hasCheckpoints() const;
  [[nodiscard]] const Progress& progress() const { return progress_; }
  [[nodiscard]] const QStringList& notes() const { return notes_; }
  /// Why the training failed, or why the policies could not be loaded.
  [[nodiscard]] const QString& error() const { return error_; }

  // The rest require a state other than Empty.
  [[nodiscard]] const Task& task() const { return task_; }
  [[nodiscard]] const Results& results() const { return *results_; }
  [[nodiscard]] const Summary& summary() const { return summary_; }
  /// The file that holds all of results().
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 Q_SIGNALS:
  /// Another experiment is open. What task() and results() returned before is no longer valid.
  void replaced();
  /// The arm has new checkpoints. summaryChanged() follows the last of these.
  void armAdvanced(int arm);
  void summaryChanged();
  void policyLearned(const pfqi::LearnedPolicy& policy);
  /// The state, the progress, the notes, the error or the path.
  void statusChanged();
  void saved(const std::filesystem::path& path);
  void fileFailed(const QString& title, const QString& message);

 private:
  void replace(StoredResult stored, const std::filesystem::path& path, State state);
  void loadPoliciesFromFile();
  void poll();
  void add(const std::vector<Checkpoint>& checkpoints);
  void addNotes(const std::vector<std::string>& notes);
  void setState(State state);
  void discardTraining();

  std::span<const Task> tasks_;
  State state_ = State::Empty;
  Task task_;
  std::unique_ptr<Results> results_;
  Summary summary_;
  Progress progress_;
  QStringList notes_;
  QString error_;
  std::filesystem::path path_;

  std::unique_ptr<Training> training_;
  QTimer pollTimer_;
  BackgroundJobs resultReads_;
  BackgroundJobs policyReads_;
  BackgroundJobs writes_;
  BackgroundJobs cleanUps_;
};

}  // namespace pfqi
