#include "ui/charts/plot_painter.hpp"

#include <algorithm>

#include <QObject>

#include "ui/theme/colors.hpp"
#include "ui/theme/fonts.hpp"
#include "ui/widgets/shades.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

constexpr int margin = 8;

QString scaleRemark(const Plot& plot) {
  if (plot.y.scale == Axis::Scale::Logarithmic) {
    return QObject::tr("log scale");
  }
  const bool cut = std::ranges::any_of(plot.curves, [&](const Curve& curve) {
    return pointsAcross(curve, plot.x.range).front().value.mean < plot.y.range.low;
  });
  return cut ? QObject::tr("starts below the axis") : QString();
}

/// Flows from the frame's top left, and returns the height that it takes.
int paintLegend(QPainter& painter, const QRect& frame, const Plot& plot, const QPalette& palette) {
  constexpr int sample = 20;
  const QFontMetrics text = painter.fontMetrics();
  QPoint at = frame.topLeft();
  for (const Curve& curve : plot.curves) {
    const QString name = displayText(curve.name);
    const int width = sample + 5 + text.horizontalAdvance(name);
    if (at.x() > frame.left() && at.x() + width > frame.right()) {
      at = {frame.left(), at.y() + text.height()};
    }
    if (at.y() > frame.top() + frame.height() / 3) {
      break;
    }
    const double middle = at.y() + text.height() / 2.0;
    painter.setPen(curvePen(curve.hue, curve.dash, palette));
    painter.drawLine(QLineF(at.x(), middle, at.x() + sample, middle));
    painter.setPen(palette.color(QPalette::Text));
    painter.drawText(at.x() + sample + 5, at.y() + text.ascent(), name);
    at.rx() += width + 12;
  }
  return at.y() + text.height() - frame.top();
}

/// A level beyond the axis is named at its end, with its value.
void paintLevels(QPainter& painter, const QRectF& area, const Plot& plot, const QPalette& palette) {
  const QColor ink = faded(palette.color(QPalette::Text), 0.7F);
  const double height = painter.fontMetrics().height();
  std::vector<BaselineSummary> levels = plot.levels;
  std::ranges::sort(levels, {},
                    [](const BaselineSummary& each) { return each.expectedReturn.mean; });
  double free = area.bottom();  // Labels stack upwards from here.
  for (const auto& [name, value] : levels) {
    const double fraction = plot.y.fraction(value.mean);
    const double y = area.bottom() - std::clamp(fraction, 0.0, 1.0) * area.height();
    QString label = displayText(name);
    if (fraction >= 0 && fraction <= 1) {
      painter.setPen(QPen(ink, 1, Qt::DotLine));
      painter.drawLine(QLineF(area.left(), y, area.right(), y));
    } else {
      label = QString("%1 %2: %3")
                  .arg(fraction < 0 ? "↓" : "↑", label, displayText(estimateText({value.mean})));
    }
    free = std::min(free, std::max(y, area.top() + height / 2)) - height;
    painter.setPen(ink);
    painter.drawText(QRectF(area.left(), free, area.width() - 2, height), Qt::AlignRight, label);
  }
}

}  // namespace

QRectF paintPlot(QPainter& painter, QRect frame, const Plot& plot, Trimmings trimmings,
                 ChartRenderer& renderer, const QPalette& palette) {
  const QColor quiet = faded(palette.color(QPalette::Text), 0.7F);
  painter.setRenderHint(QPainter::Antialiasing);
  const QRect title = trimmings.title ? paintTitle(painter, frame, displayText(plot.title), palette)
                                      : QRect(frame.left(), frame.top(), 0, margin / 2);
  painter.setFont(captionFont(painter.font()));
  const int line = painter.fontMetrics().height();
  if (trimmings.title) {
    const QRect beside(title.topRight() + QPoint(margin, 0),
                       QPoint(frame.right() - margin, title.bottom()));
    painter.setPen(quiet);
    painter.drawText(
        beside, Qt::AlignRight | Qt::AlignVCenter,
        painter.fontMetrics().elidedText(scaleRemark(plot), Qt::ElideRight, beside.width()));
  }
  frame.setTop(title.bottom() + 4);
  if (trimmings.legend) {
    frame.setTop(frame.top() +
                 paintLegend(painter, frame.adjusted(margin, 0, -margin, 0), plot, palette));
  }
  const int left = trimmings.yTitle ? line + 2 : 0;
  const QRectF area = renderer.render(painter, frame.adjusted(left, 0, 0, -line), plot, palette);
  paintLevels(painter, area, plot, palette);
  painter.setPen(trimmings.yTitle ? palette.color(QPalette::Text) : quiet);
  painter.drawText(QRectF(area.bottomLeft(), QPointF(area.right(), frame.bottom() - margin / 2.0)),
                   Qt::AlignHCenter | Qt::AlignBottom, displayText(plot.xTitle));
  if (trimmings.yTitle) {
    paintUpright(painter, {frame.left() + 4.0, area.top(), 0, area.height()},
                 displayText(plot.yTitle));
  }
  return area;
}

QRect paintTitle(QPainter& painter, const QRect& frame, const QString& title,
                 const QPalette& palette) {
  painter.save();
  painter.setFont(boldFont(painter.font()));
  painter.setPen(palette.color(QPalette::Text));
  QRect taken;
  painter.drawText(frame.adjusted(margin, margin - 2, -margin, 0), Qt::AlignLeft | Qt::AlignTop,
                   title, &taken);
  painter.restore();
  return taken;
}

void paintUpright(QPainter& painter, const QRectF& side, const QString& text) {
  painter.save();
  painter.translate(side.bottomLeft());
  painter.rotate(-90);
  painter.drawText(QRectF(0, 0, side.height(), painter.fontMetrics().height()), Qt::AlignHCenter,
                   text);
  painter.restore();
}

}  // namespace pfqi
