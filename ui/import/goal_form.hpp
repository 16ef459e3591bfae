#pragma once

#include <QStringList>
#include <QWidget>

#include "core/log/examination.hpp"

class QComboBox;
class QLineEdit;

namespace pfqi {

/// "Keep this column near that column or number; this action costs so much", as formulas.
class GoalForm : public QWidget {
  Q_OBJECT

 public:
  GoalForm();

  /// Lists the columns to choose from. What was chosen stays.
  void offer(const Signals& shown);
  /// Shows the goal that this reward stands for, or none if the form could not have written it.
  void recognise(const QString& reward, const QString& derived);

  /// Empty until the goal is complete.
  [[nodiscard]] QString reward() const;
  /// These derived columns, with this goal's error in place of the last one's.
  [[nodiscard]] QString withError(const QString& derived);

 Q_SIGNALS:
  /// By the user, and to a complete goal.
  void edited();

 private:
  [[nodiscard]] QString targetColumn() const;
  [[nodiscard]] QString difference() const;
  void takeEdit();

  QComboBox* kept_;
  QComboBox* target_;
  QComboBox* action_;
  QLineEdit* cost_;
  QStringList names_;    ///< Of the columns, but for the goal's own error.
  QString errorName_;    ///< Of the column that it derived last.
  QString errorClause_;  ///< "error = pv - sp"
};

}  // namespace pfqi
