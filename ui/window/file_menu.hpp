#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include <QMenu>

#include "core/problem/file_kind.hpp"
#include "core/problem/problem.hpp"
#include "ui/dialogs/file_chooser.hpp"
#include "ui/document/background_jobs.hpp"

namespace pfqi {

class Document;
class ExportMenu;
class SimulatorDialog;
class Viewer;
struct SampleLog;

/// Opens, saves and exports, with the questions that each must ask first.
class FileMenu : public QMenu {
  Q_OBJECT

 public:
  /// The tasks must outlive it.
  FileMenu(std::span<const Task> tasks, Document& document, const Viewer& viewer, QWidget* window);

  [[nodiscard]] ExportMenu& exports() const { return *exports_; }
  void showStudies(const Subject& current);
  void chooseFilesToOpen();
  /// What becomes of a script or an FMU. To drop one, or name it as an argument, is to ask for it
  /// to run.
  enum class Code { Waits, Runs };

  /// At least one file, of any kind.
  void open(const std::vector<std::string>& paths, Code code = Code::Waits);
  SimulatorDialog* askForSimulator(const Experiment& draft);
  /// The subject is a result's, whose simulator has not been started.
  void startSimulatorOf(const Subject& subject);
  /// Shows what is understood of the draft's files.
  void review(const Experiment& draft);
  /// Calls `proceed` if the user agrees to stop the training.
  void askToStop(const QString& verb, std::function<void()> proceed);

 Q_SIGNALS:
  void studiesAsked();
  void imported(const pfqi::Subject& subject);
  void experimentOpened(const pfqi::Subject& subject, const pfqi::Experiment& experiment);
  void studyChosen(const pfqi::Experiment& experiment, bool run);

 private:
  void openExperiment(const std::string& path);
  void openAs(FileKind kind, const std::vector<std::string>& paths);
  void addSamples();
  void openSample(const SampleLog& sample);
  void read(std::function<BackgroundJobs::Answer()> job);
  void closeExperiment();
  void rememberFile(const std::filesystem::path& path);
  void listRecentFiles(QMenu& menu);
  void listRecentRuns();

  std::span<const Task> tasks_;
  Document& document_;
  FileChooser chooser_;
  ExportMenu* exports_;
  QMenu* recentRuns_ = nullptr;
  BackgroundJobs reads_;
};

}  // namespace pfqi
