#pragma once

#include <optional>
#include <vector>

#include "core/problem/problem.hpp"
#include "core/results/summary.hpp"
#include "ui/charts/chart.hpp"

namespace pfqi {

/// A heat map of what each policy (a row) earns when it is run at each k' (a column). The mouse or
/// the arrow keys choose a cell.
class PairMap : public Chart {
  Q_OBJECT

 public:
  explicit PairMap(QWidget* parent = nullptr);

  void setPairs(const Problem& problem, const Summary& summary);
  /// By positions among the persistences.
  [[nodiscard]] QRectF cellAt(int row, int column) const;
  /// As (column, row).
  [[nodiscard]] std::optional<QPoint> advisedCell() const { return advised_; }
  [[nodiscard]] bool hasFigure() const override;

 Q_SIGNALS:
  void choiceClicked(pfqi::Choice choice);

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  [[nodiscard]] int count() const { return static_cast<int>(persistences_.size()); }
  [[nodiscard]] QRectF grid() const;
  [[nodiscard]] std::optional<QPoint> cellUnder(QPointF position) const;
  [[nodiscard]] std::optional<Estimate> valueAt(QPoint cell) const;
  [[nodiscard]] QString describe(QPoint cell) const;
  void choose(QPoint cell);
  void paintAxes(QPainter& painter) const;
  void paintCells(QPainter& painter) const;
  void paintCell(QPainter& painter, QPoint cell, const QColor& fill) const;

  std::vector<int> persistences_;
  std::vector<std::map<int, Estimate>> rows_;
  std::optional<QPoint> chosen_;
  std::optional<QPoint> advised_;
};

}  // namespace pfqi
