#pragma once

#include <memory>
#include <optional>
#include <span>

#include "core/table/table.hpp"
#include "ui/import/import_dialog.hpp"

class QToolButton;

namespace pfqi {

class GoalForm;
class RoleTable;
class SignalsView;
class TimingForm;

/// Reads a log's files once, and examines their table anew as the user says what it means.
class LogDialog : public ImportDialog {
  Q_OBJECT

 public:
  /// The draft names a log, and a task to score it or logTaskName. The tasks must outlive the
  /// dialog.
  LogDialog(std::span<const Task> tasks, const Experiment& draft, QWidget* parent);

 protected:
  void startReading() override;
  void dropReading() override;
  void assign(const SettingField& field) override;
  void readingFailed(const Reading& reading) override;

 private:
  struct Outcome {
    LogPreview preview;
    Signals shown;
    Reading reading;
  };

  static Outcome examine(std::span<const Task> tasks, const Table& table, Experiment draft,
                         JobControl& control);

  void addGoal();
  void addSettings();
  QLayout* makeSimulators();
  void takeGoal();
  void showOutcome(const Outcome& outcome);

  RoleTable* roles_;
  SignalsView* signals_;
  GoalForm* goal_;
  TimingForm* timing_;
  QToolButton* more_;

  std::optional<LogSource> tableSource_;  ///< Of the table, or of the one being read.
  std::shared_ptr<const Table> table_;
  bool goalShown_ = false;  ///< The goal form has caught up with the reward.
};

}  // namespace pfqi
