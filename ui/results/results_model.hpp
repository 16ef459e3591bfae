#pragma once

#include <vector>

#include <QAbstractTableModel>

#include "core/results/result_table.hpp"

namespace pfqi {

/// A table of text. If its first rows are arms, each has its colour beside its name.
class ResultsModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  using QAbstractTableModel::QAbstractTableModel;

  /// Keeps a view's selection, if the rows and columns are as many as before.
  void setTable(TextTable table, std::vector<Arm> arms = {});

  /// The rows after these are baselines.
  [[nodiscard]] int armCount() const { return static_cast<int>(arms_.size()); }

  [[nodiscard]] bool isDispensable(int column) const { return table_.columns[column].dispensable; }

  /// The headings and these rows, with tabs between the cells, as spreadsheets paste them.
  [[nodiscard]] QString tabSeparated(const std::vector<int>& rows) const;

  [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                    int role) const override;

 private:
  [[nodiscard]] QString cellText(int row, int column) const;

  TextTable table_;
  std::vector<Arm> arms_;
};

}  // namespace pfqi
