#pragma once

#include <optional>
#include <set>
#include <vector>

#include <QDialog>
#include <QTimer>

#include "core/log/examination.hpp"
#include "core/problem/subject.hpp"

class QBoxLayout;
class QTextEdit;
class QPushButton;
class QScrollArea;

namespace pfqi {

class ObstacleBar;
class JobProgress;
class SettingField;

/// Shows what is understood of the user's files, and looks at them again, on another thread,
/// whenever a setting changes. It deletes itself when closed.
class ImportDialog : public QDialog {
  Q_OBJECT

 public:
  [[nodiscard]] const Experiment& draft() const { return draft_; }

 Q_SIGNALS:
  void imported(const pfqi::Subject& subject);

 protected:
  struct Reading {
    std::optional<Subject> subject;  ///< Empty if there is an obstacle.
    std::string summary;
    Obstacle obstacle;
  };

  /// The tasks must outlive it.
  ImportDialog(std::span<const Task> tasks, const QString& files, Experiment draft,
               QWidget* parent);

  /// Gives progress_ a job for the draft, whose answer calls endReading().
  virtual void startReading() = 0;
  /// Drops the work that a change of the draft has made useless.
  virtual void dropReading();
  /// Gives the draft a field's text. Throws InputError.
  virtual void assign(const SettingField& field);
  /// A job threw, or the user stopped it.
  virtual void readingFailed(const Reading& reading) { endReading(reading); }
  void endReading(const Reading& reading);

  /// Takes a field that is in no layout yet.
  SettingField* addField(SettingField* field, QBoxLayout* column);
  /// As if the user had typed it.
  void enter(std::string_view key, const QString& text);
  /// Reads again once the user pauses.
  void draftChanged();

  std::span<const Task> tasks_;
  Experiment draft_;
  QBoxLayout* top_;       ///< Above the settings and the summary.
  QBoxLayout* middle_;    ///< The row of the settings and the summary.
  QBoxLayout* settings_;  ///< A column.
  QScrollArea* side_;     ///< Around the settings.
  JobProgress* progress_;

 private:
  QLayout* makeFooter();
  [[nodiscard]] SettingField* findField(std::string_view key) const;
  void takeEdit(SettingField& field);
  void takeAnswer(const Obstacle::Answer& answer);
  void showObstacle(const Obstacle& obstacle);

  std::optional<Subject> read_;  ///< Empty unless it is usable, and up to date with the draft.
  std::vector<SettingField*> fields_;
  std::set<const SettingField*> invalid_;  ///< Those whose text the draft did not take.
  QTextEdit* summary_;
  ObstacleBar* obstacle_;
  QPushButton* use_ = nullptr;
  QTimer typingPause_;
};

}  // namespace pfqi
