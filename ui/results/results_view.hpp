#pragma once

#include <QWidget>

#include "core/problem/problem.hpp"
#include "core/results/summary.hpp"

class QLabel;
class QPushButton;

namespace pfqi {

class CurveChart;
class ResultsModel;
class SpreadTable;

/// The chart of return against control rate, above the results table.
class ResultsView : public QWidget {
  Q_OBJECT

 public:
  explicit ResultsView(QWidget* parent = nullptr);

  void setResults(const Problem& problem, const Summary& summary);

 Q_SIGNALS:
  void armActivated(int arm);
  void choiceClicked(pfqi::Choice choice);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  /// With nothing selected, the whole table.
  void copySelection();
  void shareHeight();

  CurveChart* rates_;
  SpreadTable* table_;
  ResultsModel* model_;
  QLabel* caption_;
  QPushButton* copyButton_;
};

}  // namespace pfqi
