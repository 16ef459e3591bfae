#pragma once

#include <QTableView>

#include "ui/results/results_model.hpp"

namespace pfqi {

class StackingDelegate;

/// Gives each column what its contents need, and an equal share of the width that is left.
class SpreadTable : public QTableView {
 public:
  SpreadTable();

  [[nodiscard]] ResultsModel& contents() const { return *contents_; }

 protected:
  void resizeEvent(QResizeEvent* event) override;
  void showEvent(QShowEvent* event) override;
  void dataChanged(const QModelIndex& first, const QModelIndex& last,
                   const QList<int>& roles) override;

 private:
  void spreadColumns();

  ResultsModel* contents_;
  StackingDelegate* delegate_;
};

}  // namespace pfqi
