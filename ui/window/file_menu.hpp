#pragma once

#include <filesystem>
#include <functional>

#include <QFileDialog>
#include <QMenu>

namespace pfqi {

class Document;

/// Open, Recent Runs, Save As and Quit, with the questions that they must ask first.
class FileMenu : public QMenu {
  Q_OBJECT

 public:
  FileMenu(Document& document, QWidget* window);

  /// Asks first if that would stop a training.
  void open(const std::filesystem::path& path);
  /// Calls `proceed` at once or, during a training, if the user agrees to stop it.
  void unlessTraining(const QString& verb, std::function<void()> proceed);

 private:
  void chooseFile(QFileDialog::AcceptMode mode);
  void save(const QString& name);
  void listRecentRuns();

  Document& document_;
  QMenu* recentRuns_ = nullptr;
  QString folder_;  ///< Where the user last chose a file.
};

}  // namespace pfqi
