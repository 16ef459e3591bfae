#pragma once

#include <optional>

#include <QPixmap>

#include "ui/charts/chart.hpp"
#include "ui/charts/plot_painter.hpp"
#include "ui/charts/readout.hpp"

namespace pfqi {

/// One plot. Drawing it is slow, so its picture is kept, and what follows the mouse is painted over
/// that. Learning curves can be zoomed; any other plot has a legend of its own.
class CurveChart : public Chart {
  Q_OBJECT

 public:
  explicit CurveChart(QWidget* parent = nullptr);

  /// `emptyText` stands in for a plot that has no curves.
  void setPlot(Plot plot, const QString& emptyText = {});
  /// The charts, this one among them, that can be saved as one figure. They must live as long.
  void setPanels(std::vector<const CurveChart*> panels) { panels_ = std::move(panels); }
  [[nodiscard]] const Plot& plot() const { return plot_; }
  /// Empty unless the cursor is over the plot.
  [[nodiscard]] Readout readout() const;
  /// Where a point of the plot was last drawn.
  [[nodiscard]] QPointF positionOf(const CurvePoint& point) const;

  [[nodiscard]] bool hasFigure() const override { return !plot_.curves.empty(); }
  [[nodiscard]] bool hasCurves() const override { return true; }
  [[nodiscard]] bool hasPanelsBeside() const override { return !panels_.empty(); }
  [[nodiscard]] QSize minimumSizeHint() const override { return {160, 120}; }

 Q_SIGNALS:
  /// `values` is set where the user has drawn a box.
  void zoomRequested(pfqi::Range across, std::optional<pfqi::Axis> values);
  /// Asks to scale the x in view about `pivot`, then to move it by a share of the view.
  void wheelTurned(double pivot, double scale, double shift);
  void resetRequested();
  /// The iteration is 0 for a point that is of none.
  void pointClicked(int arm, int iteration);
  /// In place of pointClicked(), for a point that is of a choice.
  void choiceClicked(pfqi::Choice choice);

 protected:
  void paintFigure(QPainter& painter, QSize size, const FigureStyle& style) override;

  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  struct Target {
    int arm;
    CurvePoint point;
  };

  void drawPicture();
  [[nodiscard]] bool isOverPlot(QPointF position) const;
  [[nodiscard]] QPointF fractionsAt(QPointF position) const;
  /// The nearest point that has a policy, if it is near enough to be meant.
  [[nodiscard]] std::optional<Target> targetAt(QPointF position) const;
  /// What the drag in progress would zoom to. A flat drag takes the full height.
  [[nodiscard]] std::optional<QRectF> selection() const;

  Plot plot_;
  QString emptyText_;
  std::vector<const CurveChart*> panels_;

  ChartRenderer renderer_;
  QPixmap picture_;  ///< Null when it must be drawn again.
  QRectF area_;      ///< Between the axes.
  std::optional<QPointF> cursor_;
  std::optional<QPointF> dragStart_;
};

}  // namespace pfqi
