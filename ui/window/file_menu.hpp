#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include <QMenu>

#include "core/experiment/file_kind.hpp"
#include "core/task/task.hpp"
#include "ui/document/background_jobs.hpp"
#include "ui/window/file_chooser.hpp"

namespace pfqi {

class Document;

/// Opens, saves and exports, with the questions that each must ask first.
class FileMenu : public QMenu {
  Q_OBJECT

 public:
  /// The tasks must outlive it.
  FileMenu(std::span<const Task> tasks, Document& document, QWidget* window);

  void chooseFilesToOpen();
  /// At least one file, of any kind. Asks first if that would stop a training.
  void open(const std::vector<std::string>& paths);
  /// Shows what is understood of the draft's files.
  void review(const Experiment& draft);
  /// Calls `proceed` at once or, during a training, if the user agrees to stop it.
  void unlessTraining(const QString& verb, std::function<void()> proceed);

 Q_SIGNALS:
  void imported(const pfqi::Experiment& experiment);
  void experimentOpened(const pfqi::Experiment& experiment);
  void exported(const QString& path);

 private:
  void openAs(FileKind kind, const std::vector<std::string>& paths);
  void openSampleLog();
  void read(std::function<BackgroundJobs::Answer()> job);
  void listRecentRuns();

  std::span<const Task> tasks_;
  Document& document_;
  FileChooser chooser_;
  QMenu* recentRuns_ = nullptr;
  BackgroundJobs reads_;
};

}  // namespace pfqi
