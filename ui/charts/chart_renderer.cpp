#include "ui/charts/chart_renderer.hpp"

#include <algorithm>
#include <optional>

#include <QAreaSeries>
#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLineSeries>
#include <QPainter>

#include "ui/charts/clipping.hpp"
#include "ui/theme/colors.hpp"
#include "ui/widgets/shades.hpp"

// Qt Charts takes a range under 1e-12 for empty, and a zero blanks a series on its logarithmic
// axis. So its axes always run from 0 to 1, and it is given fractions of ours.

namespace pfqi {
namespace {

// Painting time grows with the points, and a chart is only a few hundred pixels wide.
constexpr std::size_t linePointsPerChart = 900;
constexpr std::size_t bandPointsPerChart = 320;
constexpr std::size_t leastPointsPerCurve = 36;

/// At most `limit` evenly spread points, each moved by `side` times its interval.
QList<QPointF> trace(const Plot& plot, std::span<const CurvePoint> points, std::size_t limit,
                     int side) {
  const std::size_t count = std::min(points.size(), std::max(limit, leastPointsPerCurve));
  QList<QPointF> fractions;
  for (std::size_t index = 0; index < count; ++index) {
    const CurvePoint& point = points[count == 1 ? 0 : index * (points.size() - 1) / (count - 1)];
    const double y = plot.y.fraction(point.value.mean + side * point.value.ci95.value_or(0));
    // A logarithm may not exist.
    fractions.append({plot.x.fraction(point.x), std::clamp(y, -50.0, 50.0)});
  }
  return fractions;
}

/// The points that have an interval. Later runs lag behind the first, so these come first.
std::span<const CurvePoint> withIntervals(std::span<const CurvePoint> points) {
  return {points.begin(),
          std::ranges::find_if(points, [](const CurvePoint& point) { return !point.value.ci95; })};
}

void setTicks(QCategoryAxis& target, const Axis& axis) {
  for (const QString& label : target.categoriesLabels()) {
    target.remove(label);
  }
  target.setStartValue(-1);
  for (const Tick& tick : axis.ticks()) {
    target.append(tick.label, std::clamp(axis.fraction(tick.value), 1e-6, 1 - 1e-6));
  }
}

}  // namespace

class ChartRenderer::Canvas {
 public:
  Canvas() {
    scene_.setItemIndexMethod(QGraphicsScene::NoIndex);
    scene_.addItem(chart_);
    chart_->legend()->hide();
    chart_->setBackgroundVisible(false);
    chart_->setMargins({});
    chart_->layout()->setContentsMargins(0, 0, 0, 0);
    chart_->addAxis(x_, Qt::AlignBottom);
    chart_->addAxis(y_, Qt::AlignLeft);
    for (QCategoryAxis* axis : {x_, y_}) {
      axis->setRange(0, 1);
      axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
      axis->setTruncateLabels(false);
      axis->setLineVisible(false);
    }
  }

  void setStyle(const QFont& font, const QPalette& palette) {
    const QColor ink = palette.color(QPalette::Text);
    for (QCategoryAxis* axis : {x_, y_}) {
      axis->setLabelsFont(font);
      axis->setLabelsColor(faded(ink, 0.75F));
      axis->setGridLineColor(faded(ink, 0.12F));
    }
  }

  void setAxes(const Plot& plot) {
    if (std::exchange(shownX_, plot.x) != plot.x) {
      setTicks(*x_, plot.x);
    }
    if (std::exchange(shownY_, plot.y) != plot.y) {
      setTicks(*y_, plot.y);
    }
  }

  void setCurves(const Plot& plot, const QPalette& palette) {
    const std::size_t count = plot.curves.size();
    std::size_t lines = 0;
    std::size_t bands = 0;
    for (const Curve& curve : plot.curves) {
      const auto points = pointsAcross(curve, plot.x.range);
      const auto banded = withIntervals(points);
      QAreaSeries& band = bandAt(bands++);
      band.setBrush(faded(hueColor(curve.hue, palette), curve.dash == 0 ? 0.14F : 0.07F));
      band.upperSeries()->replace(clipEdge(trace(plot, banded, bandPointsPerChart / count, 1)));
      band.lowerSeries()->replace(clipEdge(trace(plot, banded, bandPointsPerChart / count, -1)));

      for (const auto& part : clipLine(trace(plot, points, linePointsPerChart / count, 0))) {
        QLineSeries& line = lineAt(lines++);
        line.setPen(curvePen(curve.hue, curve.dash, palette));
        line.setPointsVisible(points.size() == 1 || (plot.discrete && curve.dash == 0));
        line.replace(part);
      }
    }
    showFirst(lines_, lines);
    showFirst(bands_, bands);
  }

  void paint(QPainter& painter, const QRectF& frame, const QRectF& area) {
    chart_->setGeometry(frame);
    chart_->setPlotArea(chart_->mapRectFromScene(area));
    chart_->layout()->invalidate();  // A new plot area moves the series, but not yet the axes.
    chart_->layout()->activate();
    scene_.render(&painter, frame, frame);
  }

 private:
  static void showFirst(const auto& pool, std::size_t count) {
    for (std::size_t index = 0; index < pool.size(); ++index) {
      pool[index]->setVisible(index < count);
    }
  }

  void attach(QAbstractSeries* series) {
    chart_->addSeries(series);
    series->attachAxis(x_);
    series->attachAxis(y_);
  }

  // Series are slow to make, so those of earlier plots are used again.
  QLineSeries& lineAt(std::size_t index) {
    if (index == lines_.size()) {
      attach(lines_.emplace_back(new QLineSeries));
      lines_.back()->setMarkerSize(2.5);
    }
    return *lines_[index];
  }

  QAreaSeries& bandAt(std::size_t index) {
    if (index == bands_.size()) {
      auto* band = bands_.emplace_back(new QAreaSeries);
      band->setUpperSeries(new QLineSeries(band));
      band->setLowerSeries(new QLineSeries(band));
      attach(band);
      band->setPen(Qt::NoPen);  // An outline more than doubles the time to paint.
    }
    return *bands_[index];
  }

  QGraphicsScene scene_;  ///< Owns the chart, which owns its axes and series.
  QChart* chart_ = new QChart;
  QCategoryAxis* x_ = new QCategoryAxis;
  QCategoryAxis* y_ = new QCategoryAxis;
  std::vector<QLineSeries*> lines_;
  std::vector<QAreaSeries*> bands_;
  std::optional<Axis> shownX_;
  std::optional<Axis> shownY_;
};

ChartRenderer::ChartRenderer() : chart_(std::make_unique<Canvas>()) {}

ChartRenderer::~ChartRenderer() = default;

QRectF ChartRenderer::render(QPainter& painter, const QRectF& frame, const Plot& plot,
                             const QPalette& palette) {
  // Room for usual labels even when these are shorter, so that the charts line up.
  const QFontMetrics text = painter.fontMetrics();
  int labelWidth = text.horizontalAdvance("−0000");
  for (const Tick& tick : plot.y.ticks()) {
    labelWidth = std::max(labelWidth, text.horizontalAdvance(tick.label));
  }
  const QRectF area =
      frame.adjusted(labelWidth + 12, text.height() / 2.0, -14, -text.height() - 8).toRect();

  chart_->setStyle(painter.font(), palette);
  chart_->setAxes(plot);
  chart_->setCurves(plot, palette);
  chart_->paint(painter, frame, area);
  return area;
}

}  // namespace pfqi
