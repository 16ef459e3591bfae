#pragma once

#include <memory>
#include <optional>

#include <QMenu>

#include "core/export/export.hpp"
#include "ui/document/background_jobs.hpp"

namespace pfqi {

class Chart;
class Document;
class FileChooser;
class Viewer;
struct FigureStyle;

/// Writes each of exportFormats from the result on show, and pictures of it. Slow work is on
/// another thread.
class ExportMenu : public QMenu {
  Q_OBJECT

 public:
  /// The tasks, the viewer and the chooser must outlive it.
  ExportMenu(std::span<const Task> tasks, Document& document, const Viewer& viewer,
             FileChooser& chooser, QWidget* window);

  /// Lists the chart while it is in sight, and gives it a context menu.
  void offer(Chart& chart);
  /// Asks where to write one of these trees, of the experiment on show.
  void exportSmall(const ExportFormat& format, std::shared_ptr<const Shrinking> shrinking,
                   int leaves);

 Q_SIGNALS:
  /// Only a policy has a description.
  void exported(const QString& path, const QString& description);

 private:
  /// A choice that outlasts a change in the positions of the arms.
  struct Pick {
    Arm arm;
    int runAt = 1;
  };

  void listPolicies(QMenu& menu, const ExportFormat& format);
  void addAdvised(QMenu& menu, const ExportFormat& format);
  void addRates(QMenu& menu, const ExportFormat& format, int arm);
  void explainRefusal();
  void listCharts(QMenu& menu);
  void addFigure(QMenu& menu, const QString& title, Chart& chart, bool allPanels = false);
  void saveFigure(Chart& chart, const FigureStyle& style, const QString& suffix);
  void film();
  /// Without a pick, a policy is the advised one. It stands in for the request's choice.
  void choose(const ExportFormat& format, const std::optional<Pick>& pick,
              const PolicyRequest& size = {});
  void write(const std::shared_ptr<const Export>& prepared, const QString& path);
  /// Shows that the job is under way, with a button that stops it.
  void work(const std::function<BackgroundJobs::Answer(JobControl&)>& job);

  std::span<const Task> tasks_;
  Document& document_;
  const Viewer& viewer_;
  FileChooser& chooser_;
  std::vector<Chart*> charts_;
  BackgroundJobs jobs_;
};

}  // namespace pfqi
