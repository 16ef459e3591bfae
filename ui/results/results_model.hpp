#pragma once

#include <vector>

#include <QAbstractTableModel>

#include "core/results/summary.hpp"

namespace pfqi {

/// One row for each arm: its name, its frequency, each metric, and how often it was selected.
/// The baselines follow.
class ResultsModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  static constexpr int armColumn = 0;
  static constexpr int frequencyColumn = 1;
  static constexpr int firstMetricColumn = 2;
  static constexpr int selectedColumn = firstMetricColumn + static_cast<int>(metrics.size());

  using QAbstractTableModel::QAbstractTableModel;

  /// Gives each arm a row with no values yet.
  void setArms(const Task& task, const Results& results);
  /// Requires the same arms. Keeps a view's selection.
  void setSummary(Summary summary);

  [[nodiscard]] int armCount() const { return static_cast<int>(rows_.size()); }

  /// The headings and these rows, with tabs between the cells, as spreadsheets paste them.
  [[nodiscard]] QString tabSeparated(const std::vector<int>& rows) const;

  [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                    int role) const override;

 private:
  struct Row {
    QString name;
    QString frequency;
  };

  [[nodiscard]] QString cellText(int row, int column) const;
  [[nodiscard]] QString cellToolTip(int row, int column) const;

  std::vector<Row> rows_;
  Summary summary_;
};

}  // namespace pfqi
