#pragma once

#include <filesystem>
#include <span>

#include <QMainWindow>

#include "core/task/task.hpp"

namespace pfqi {

class CurvesView;
class DataView;
class Document;
class ExperimentForm;
class FileMenu;
class Notice;
class ResultsView;
class Viewer;

/// Lays out the form, the curves, the table and the viewer, and connects them to the document.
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
  void previewForm();
  void showExperiment();
  void showSummary();
  void showStatus();

  Document* document_;
  ExperimentForm* form_;
  CurvesView* curves_;
  ResultsView* table_;
  DataView* data_;
  Viewer* viewer_;
  Notice* otherTask_;
  FileMenu* fileMenu_;
  bool mayStopTraining_ = false;
};

}  // namespace pfqi
