#include "ui/charts/chart_renderer.hpp"

#include <algorithm>
#include <functional>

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

/// How many of the earlier curves lie under most of this one.
int curvesUnder(const Plot& plot, const Curve& curve) {
  constexpr double touching = 0.008;  // Of the axis.
  const auto own = pointsAcross(curve.points, plot.x.range);
  return static_cast<int>(std::count_if(plot.curves.data(), &curve, [&](const Curve& other) {
    const auto near = std::ranges::count_if(own, [&](const CurvePoint& point) {
      const auto around = pointsAcross(other.points, {point.x, point.x});
      const CurvePoint& from = around.front();
      const CurvePoint& to = around.back();
      const double share = to.x > from.x ? (point.x - from.x) / (to.x - from.x) : 0;
      return std::abs(plot.y.fraction(std::lerp(from.value.mean, to.value.mean, share)) -
                      plot.y.fraction(point.value.mean)) < touching;
    });
    return 3 * near > 2 * std::ssize(own);
  }));
}

/// A curve that would hide others lets them show through its gaps.
QPen penOf(const Plot& plot, const Curve& curve, const QPalette& palette) {
  QPen pen = curvePen(curve.hue, curve.dash, palette);
  if (const int under = curve.dash == 0 ? curvesUnder(plot, curve) : 0; under > 0) {
    constexpr double period = 12;
    const double dash = period / (under + 1);
    pen.setDashPattern({dash, period - dash});
  }
  return pen;
}

/// Each run's own curve, or the bars. These are too many and too short to be worth a series each.
void paintSpread(QPainter& painter, const QRectF& area, const Plot& plot, const QPalette& palette) {
  const auto draw = [&](const QList<QPointF>& fractions) {
    for (QList<QPointF> part : clipLine(fractions)) {
      for (QPointF& point : part) {
        point = {area.left() + point.x() * area.width(), area.bottom() - point.y() * area.height()};
      }
      painter.drawPolyline(part);
    }
  };
  for (const Curve& curve : plot.curves) {
    painter.setPen(QPen(faded(hueColor(curve.hue, palette), 0.4F), 1));
    if (plot.spread == Spread::Runs && curve.runs.size() > 1) {
      for (const std::vector<CurvePoint>& run : curve.runs) {
        draw(trace(plot, pointsAcross(run, plot.x.range), bandPointsPerChart / plot.curves.size(),
                   0));
      }
    } else if (plot.spread == Spread::Bands && hasBars(plot, curve)) {
      for (const CurvePoint& point : curve.points) {
        draw(trace(plot, {&point, 1}, 1, -1) + trace(plot, {&point, 1}, 1, 1));
      }
    }
  }
}

/// Every second or third tick and so on, and zero among them, if that gives each label its room.
/// Qt Charts would let labels touch, or hide uneven ones.
std::vector<Tick> ticksThatFit(const Axis& axis, double length,
                               const std::function<int(const QString&)>& roomOf) {
  const std::vector<Tick> all = axis.ticks();
  const auto zero = std::ranges::find(all, 0.0, &Tick::value);
  const auto crowd = [&](const Tick& a, const Tick& b) {
    return 2 * length * (axis.fraction(b.value) - axis.fraction(a.value)) <
           roomOf(a.label) + roomOf(b.label);
  };
  for (std::size_t stride = 1;; ++stride) {
    std::vector<Tick> kept;
    const std::size_t first = zero == all.end() ? 0 : (zero - all.begin()) % stride;
    for (std::size_t index = first; index < all.size(); index += stride) {
      kept.push_back(all[index]);
    }
    if (std::ranges::adjacent_find(kept, crowd) == kept.end()) {
      for (Tick& tick : kept) {
        tick.value = axis.fraction(tick.value);
      }
      return kept;
    }
  }
}

/// Their values are fractions of the axis.
void setTicks(QCategoryAxis& target, std::vector<Tick>& shown, std::vector<Tick> ticks) {
  if (ticks == shown) {
    return;
  }
  shown = std::move(ticks);
  for (const QString& label : target.categoriesLabels()) {
    target.remove(label);
  }
  target.setStartValue(-1);
  for (const Tick& tick : shown) {
    target.append(tick.label, std::clamp(tick.value, 1e-6, 1 - 1e-6));
  }
}

}  // namespace

bool hasCoincidingCurves(const Plot& plot) {
  return std::ranges::any_of(plot.curves, [&](const Curve& curve) {
    return curve.dash == 0 && curvesUnder(plot, curve) > 0;
  });
}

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

  void setAxes(const Plot& plot, QSizeF size, const QFontMetrics& text) {
    setTicks(*x_, shownX_, ticksThatFit(plot.x, size.width(), [&](const QString& label) {
      return text.horizontalAdvance(label + "  ");
    }));
    setTicks(*y_, shownY_, ticksThatFit(plot.y, size.height(), [&](const QString&) {
      return text.height() + 3;
    }));
  }

  void setCurves(const Plot& plot, const QPalette& palette) {
    const std::size_t count = plot.curves.size();
    std::size_t lines = 0;
    std::size_t bands = 0;
    for (const Curve& curve : plot.curves) {
      const auto points = pointsAcross(curve.points, plot.x.range);
      const auto banded = withIntervals(
          points.first(plot.spread == Spread::Bands && !hasBars(plot, curve) ? points.size() : 0));
      const QPen pen = penOf(plot, curve, palette);
      QAreaSeries& band = bandAt(bands++);
      band.setBrush(faded(hueColor(curve.hue, palette), curve.dash == 0 ? 0.14F : 0.07F));
      band.upperSeries()->replace(clipEdge(trace(plot, banded, bandPointsPerChart / count, 1)));
      band.lowerSeries()->replace(clipEdge(trace(plot, banded, bandPointsPerChart / count, -1)));

      for (const auto& part : clipLine(trace(plot, points, linePointsPerChart / count, 0))) {
        QLineSeries& line = lineAt(lines++);
        line.setPen(pen);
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
  std::vector<Tick> shownX_;
  std::vector<Tick> shownY_;
};

ChartRenderer::ChartRenderer() : chart_(std::make_unique<Canvas>()) {}

ChartRenderer::~ChartRenderer() = default;

QRectF ChartRenderer::render(QPainter& painter, const QRectF& frame, const Plot& plot,
                             const QPalette& palette) {
  // Room for usual labels even when these are shorter, so that the charts line up.
  const QFontMetrics text = painter.fontMetrics();
  const bool narrow = frame.width() < 24 * text.horizontalAdvance('0');
  int labelWidth = text.horizontalAdvance(narrow ? "000" : "−0000");
  for (const Tick& tick : plot.y.ticks()) {
    labelWidth = std::max(labelWidth, text.horizontalAdvance(tick.label));
  }
  const int halfLabel = text.horizontalAdvance(narrow && !plot.discrete ? "000" : "00000") / 2;
  const QRectF area =
      frame.adjusted(labelWidth + 12, text.height() / 2.0, -halfLabel, -text.height() - 8).toRect();

  chart_->setStyle(painter.font(), palette);
  chart_->setAxes(plot, area.size(), text);
  chart_->setCurves(plot, palette);
  paintSpread(painter, area, plot, palette);
  chart_->paint(painter, frame, area);
  return area;
}

}  // namespace pfqi
