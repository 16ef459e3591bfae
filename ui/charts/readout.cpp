#include "ui/charts/readout.hpp"

#include <algorithm>
#include <cmath>

#include <QObject>
#include <QPainter>
#include <QPalette>

#include "core/results/number_text.hpp"
#include "ui/theme/colors.hpp"
#include "ui/widgets/shades.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

constexpr double padding = 6;
constexpr double dotWidth = 12;

QString placeText(const Plot& plot, double x) {
  if (plot.xLabels.contains(x)) {
    return displayText(plot.xLabels.at(x));
  }
  return QString::number(x, 'g', x == std::round(x) ? 7 : 4);
}

void paintDot(QPainter& painter, QPointF centre, int hue, const QPalette& palette) {
  painter.setPen(palette.color(QPalette::Base));
  painter.setBrush(hueColor(hue, palette));
  painter.drawEllipse(centre, 4, 4);
}

}  // namespace

Readout Readout::at(const Plot& plot, QPointF cursor, int maxRows) {
  const auto away = [&](const CurvePoint& point) {
    return std::abs(plot.x.fraction(point.x) - cursor.x());
  };
  Readout readout;
  readout.cursor = cursor;
  auto& rows = readout.rows;
  for (const Curve& curve : plot.curves) {
    rows.push_back({static_cast<int>(rows.size()),
                    displayText(curve.name),
                    std::ranges::min(curve.points, {}, away),
                    {}});
  }
  if (rows.empty()) {
    return readout;
  }
  std::ranges::sort(rows, {}, [&](const Row& row) {
    return std::abs(plot.y.fraction(row.point.value.mean) - cursor.y());
  });
  rows.resize(std::clamp<std::size_t>(maxRows, 1, rows.size()));
  std::ranges::sort(rows, {}, &Row::curve);

  readout.x = std::ranges::min(rows, {}, [&](const Row& row) { return away(row.point); }).point.x;
  // B_k's choice need not be the best at its rate, and then is not on the curve.
  if (plot.advised && plot.advised->x == readout.x &&
      plot.advised->choice != rows.front().point.choice) {
    rows.push_back({.point = *plot.advised});
  }
  for (Row& row : rows) {
    if (row.point.choice && plot.choiceLabels.contains(*row.point.choice)) {
      row.name = plot.choiceLabels.at(*row.point.choice);
    }
    row.text = displayText(estimateText(row.point.value));
    if (row.point.x != readout.x) {
      row.text += QObject::tr("  at %1").arg(placeText(plot, row.point.x));
    }
  }
  return readout;
}

void Readout::paint(QPainter& painter, const Plot& plot, const QRectF& area,
                    const QPalette& palette) const {
  const QColor ink = palette.color(QPalette::Text);
  const auto pixelX = [&](double at) { return area.left() + plot.x.fraction(at) * area.width(); };
  const double across = std::clamp(pixelX(x), area.left(), area.right());
  painter.setPen(faded(ink, 0.4F));
  painter.drawLine(QLineF(across, area.top(), across, area.bottom()));

  const QFontMetricsF text(painter.font());
  const QString heading = displayText(plot.xTitle) + ' ' + placeText(plot, x);
  double nameWidth = 0;
  double valueWidth = 0;
  for (const Row& row : rows) {
    nameWidth = std::max(nameWidth, text.horizontalAdvance(row.name) + 2 * padding);
    valueWidth = std::max(valueWidth, text.horizontalAdvance(row.text));
    const QPointF point(pixelX(row.point.x),
                        area.bottom() - plot.y.fraction(row.point.value.mean) * area.height());
    if (area.adjusted(-1, -1, 1, 1).contains(point)) {
      paintDot(painter, point, plot.curves[row.curve].hue, palette);
    }
  }

  const double width = std::max(dotWidth + nameWidth + valueWidth, text.horizontalAdvance(heading));
  QRectF box(0, area.top(), width + 2 * padding,
             text.height() * static_cast<double>(rows.size() + 1) + 2 * padding);
  box.moveLeft(across > area.center().x() ? std::max(1.0, across - padding - box.width())
                                          : std::min(across + padding, area.right() - box.width()));
  if (cursor.y() > 0.5) {
    box.moveBottom(area.bottom());
  }
  painter.setPen(faded(ink, 0.3F));
  painter.setBrush(faded(palette.color(QPalette::Base), 0.93F));
  painter.drawRoundedRect(box, 4, 4);

  QRectF line(box.left() + padding, box.top() + padding, width + 1, text.height());
  painter.setPen(faded(ink, 0.75F));
  painter.drawText(line, heading);
  for (const Row& row : rows) {
    line.translate(0, text.height());
    paintDot(painter, {line.left() + 4, line.center().y()}, plot.curves[row.curve].hue, palette);
    painter.setPen(ink);
    painter.drawText(line.adjusted(dotWidth, 0, 0, 0), row.name);
    painter.drawText(line.adjusted(dotWidth + nameWidth, 0, 0, 0), row.text);
  }
}

}  // namespace pfqi
