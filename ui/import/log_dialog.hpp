#pragma once

#include <span>

#include "core/log/roles.hpp"
#include "ui/import/import_dialog.hpp"

class QComboBox;
class QTableWidget;

namespace pfqi {

class LogDialog : public ImportDialog {
  Q_OBJECT

 public:
  /// The draft names a log, and a task to score it or logTaskName. The tasks must outlive the
  /// dialog.
  LogDialog(std::span<const Task> tasks, const Experiment& draft, QWidget* parent);

 private:
  static Reading read(std::span<const Task> tasks, const Experiment& draft, ReadControl& control);

  void addSimulators(std::span<const Task> tasks);
  void showPreview(LogPreview preview);
  QComboBox* makeRoleBox(std::size_t column);

  LogPreview preview_;
  QTableWidget* table_;
  BackgroundJobs previews_;
};

}  // namespace pfqi
