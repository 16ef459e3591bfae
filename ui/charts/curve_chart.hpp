#pragma once

#include <optional>

#include <QPixmap>
#include <QWidget>

#include "ui/charts/chart_renderer.hpp"
#include "ui/charts/readout.hpp"

namespace pfqi {

/// One metric's chart. Drawing a plot is slow, so its picture is kept, and what follows the mouse
/// is painted over that.
class CurveChart : public QWidget {
  Q_OBJECT

 public:
  explicit CurveChart(const MetricInfo& metric, QWidget* parent = nullptr);

  /// `emptyText` stands in for a plot that has no curves.
  void setPlot(Plot plot, const QString& emptyText);
  [[nodiscard]] const Plot& plot() const { return plot_; }
  /// Empty unless the cursor is over the plot.
  [[nodiscard]] Readout readout() const;

  [[nodiscard]] QSize minimumSizeHint() const override { return {220, 150}; }

 Q_SIGNALS:
  /// `values` is set where the user has drawn a box.
  void zoomRequested(pfqi::Range iterations, std::optional<pfqi::Axis> values);
  /// Asks to scale the iterations in view about `pivot`, then to move them by a share of the view.
  void wheelTurned(double pivot, double scale, double shift);
  void resetRequested();

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  void drawPicture();
  [[nodiscard]] QString scaleRemark() const;
  [[nodiscard]] bool isOverPlot(QPointF position) const;
  [[nodiscard]] QPointF fractionsAt(QPointF position) const;
  /// What the drag in progress would zoom to. A flat drag takes the full height.
  [[nodiscard]] std::optional<QRectF> selection() const;

  MetricInfo metric_;
  Plot plot_;
  QString emptyText_;

  ChartRenderer renderer_;
  QPixmap picture_;  ///< Null when it must be drawn again.
  QRectF area_;      ///< Between the axes.
  std::optional<QPointF> cursor_;
  std::optional<QPointF> dragStart_;
};

}  // namespace pfqi
