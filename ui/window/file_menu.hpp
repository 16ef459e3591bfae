#pragma once

#include <functional>
#include <string>
#include <vector>

#include <QFileDialog>
#include <QMenu>

#include "core/experiment/experiment.hpp"

namespace pfqi {

class Document;

/// Open, Recent Runs, Save As and Quit, with the questions that they must ask first.
class FileMenu : public QMenu {
  Q_OBJECT

 public:
  FileMenu(Document& document, QWidget* window);

  void chooseFilesToOpen();
  /// At least one file, of any kind. Asks first if that would stop a training.
  void open(const std::vector<std::string>& paths);
  /// Shows what is understood of the draft's files.
  void review(const Experiment& draft);
  /// Calls `proceed` at once or, during a training, if the user agrees to stop it.
  void unlessTraining(const QString& verb, std::function<void()> proceed);

 Q_SIGNALS:
  void imported(const pfqi::Experiment& experiment);

 private:
  void chooseFileToSave();
  QFileDialog* makeFileDialog(const QString& title, const QString& filter);
  void save(const QString& name);
  void listRecentRuns();

  Document& document_;
  QMenu* recentRuns_ = nullptr;
  QString folder_;  ///< Where the user last chose a file.
};

}  // namespace pfqi
