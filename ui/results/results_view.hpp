#pragma once

#include <QWidget>

#include "core/results/summary.hpp"

class QLabel;
class QPushButton;
class QTableView;

namespace pfqi {

class ResultsModel;

/// The results table, with what a reader needs to understand it.
class ResultsView : public QWidget {
  Q_OBJECT

 public:
  explicit ResultsView(QWidget* parent = nullptr);

  void setResults(const Task& task, const Results& results, const Summary& summary);

 Q_SIGNALS:
  void armActivated(int arm);

 private:
  /// With nothing selected, the whole table.
  void copySelection();

  ResultsModel* model_;
  QTableView* table_;
  QLabel* caption_;
  QPushButton* copyButton_;
};

}  // namespace pfqi
