#pragma once

#include <span>

#include <QMainWindow>

#include "core/task/task.hpp"

class QTabWidget;

namespace pfqi {

class CurvesView;
class DataView;
class DeployView;
class Document;
class ExperimentForm;
class FileMenu;
class Notice;
class ResultsView;
class RunControls;
class StudyView;
class TwinView;
class ViewMenu;
class Viewer;

/// Lays out the form, the tabs and the viewer, and connects them to the document.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  /// The tasks must outlive the window.
  explicit MainWindow(std::span<const Task> tasks, QWidget* parent = nullptr);

  /// As if they had been dropped on the window.
  void open(const std::vector<std::string>& paths);

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void layOut();
  void connectDocument();
  void connectCommands();
  void tell(const QString& message);
  void tellOfExport(const QString& path, const QString& description);
  void takeStudy(const Experiment& experiment, bool run);
  void previewForm();
  void showExperiment();
  void showSummary();
  void showStatus();
  void showOverlays();

  Document* document_;
  ExperimentForm* form_;
  RunControls* controls_;
  QTabWidget* tabs_;
  CurvesView* curves_;
  ResultsView* results_;
  StudyView* study_;
  DataView* data_;
  TwinView* twin_;
  DeployView* deploy_;
  Viewer* viewer_;
  Notice* otherTask_;
  FileMenu* fileMenu_;
  ViewMenu* viewMenu_ = nullptr;
  bool mayStopTraining_ = false;
};

}  // namespace pfqi
