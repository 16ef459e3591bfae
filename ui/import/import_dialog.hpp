#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include <QDialog>
#include <QTimer>

#include "core/base/read_control.hpp"
#include "core/problem/subject.hpp"
#include "ui/document/background_jobs.hpp"

class QBoxLayout;
class QPlainTextEdit;
class QProgressBar;
class QPushButton;

namespace pfqi {

class Notice;
class SettingField;

/// Shows what is understood of the user's files, and reads them again, on another thread, whenever
/// a setting changes. It deletes itself when closed.
class ImportDialog : public QDialog {
  Q_OBJECT

 public:
  ~ImportDialog() override;

 Q_SIGNALS:
  void imported(const pfqi::Subject& subject);

 protected:
  struct Reading {
    std::optional<Subject> subject;  ///< Empty if there is an obstacle.
    std::string summary;
    std::string obstacle;
  };
  /// Runs on another thread. It may throw InputError.
  using Reader = std::function<Reading(std::span<const Task> tasks, const Experiment& draft,
                                       ReadControl& control)>;

  /// The tasks must outlive it.
  ImportDialog(std::span<const Task> tasks, const QString& files, Experiment draft, Reader reader,
               QWidget* parent);

  SettingField* addField(const Setting& setting);
  /// Reads again once the user pauses.
  void draftChanged();

  Experiment draft_;
  QBoxLayout* top_;       ///< Above the settings and the summary.
  QBoxLayout* settings_;  ///< A column.

 private:
  QLayout* makeFooter();
  [[nodiscard]] Subject subject() const;
  bool readFields();
  void startReading();
  void stopReading();
  void endReading(const Reading& reading);

  std::span<const Task> tasks_;
  Reader reader_;
  std::optional<Subject> read_;  ///< Empty unless it is usable, and up to date with the draft.
  std::vector<SettingField*> fields_;
  QPlainTextEdit* summary_;
  Notice* obstacle_;
  QProgressBar* progress_;
  QPushButton* use_ = nullptr;

  QTimer typingPause_;
  QTimer progressTimer_;
  std::shared_ptr<ReadControl> control_;
  BackgroundJobs reads_;
};

}  // namespace pfqi
