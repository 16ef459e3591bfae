#pragma once

#include <memory>
#include <optional>

#include <QMenu>

#include "core/export/export.hpp"
#include "ui/document/background_jobs.hpp"

namespace pfqi {

class Document;
class FileChooser;

/// Writes each of exportFormats from the open result, on another thread.
class ExportMenu : public QMenu {
  Q_OBJECT

 public:
  /// The tasks and the chooser must outlive it.
  ExportMenu(std::span<const Task> tasks, Document& document, FileChooser& chooser,
             QWidget* window);

 Q_SIGNALS:
  void exported(const QString& path);

 private:
  void listPolicies(QMenu& menu, const ExportFormat& format);
  void choose(const ExportFormat& format, std::optional<int> persistence);
  void prepare(const ExportFormat& format, std::optional<int> persistence, const QString& path);
  void write(const std::shared_ptr<const Export>& prepared, const QString& path);
  /// Shows that the job is under way, with a button that stops it.
  void work(const std::function<BackgroundJobs::Answer(const RunControl&)>& job);

  std::span<const Task> tasks_;
  Document& document_;
  FileChooser& chooser_;
  BackgroundJobs jobs_;
};

}  // namespace pfqi
