#include "ui/charts/plot_painter.hpp"

#include <algorithm>
#include <optional>

#include <QObject>
#include <QPainterPath>
#include <QtMath>

#include <fmt/format.h>

#include "core/results/number_text.hpp"
#include "ui/theme/colors.hpp"
#include "ui/theme/fonts.hpp"
#include "ui/theme/themes.hpp"
#include "ui/widgets/shades.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

constexpr int margin = 8;

bool startsBelowAxis(const Plot& plot) {
  return std::ranges::any_of(plot.curves, [&](const Curve& curve) {
    return pointsAcross(curve.points, plot.x.range).front().value.mean < plot.y.range.low;
  });
}

QString scaleRemark(const Plot& plot) {
  return plot.y.scale == Axis::Scale::Logarithmic ? QObject::tr("log scale")
         : startsBelowAxis(plot)                  ? QObject::tr("starts below the axis")
                                                  : QString();
}

/// Centred, and smaller if it must be. Only what is then still too long is cut.
void paintFitted(QPainter& painter, const QRectF& place, const QString& text) {
  const QFontMetrics metrics = painter.fontMetrics();
  const double scale = std::clamp(place.width() / (metrics.horizontalAdvance(text) + 1), 0.7, 1.0);
  painter.save();
  painter.translate(place.center());
  painter.scale(scale, scale);
  painter.drawText(QRectF(), Qt::AlignCenter | Qt::TextDontClip,
                   metrics.elidedText(text, Qt::ElideRight, qCeil(place.width() / scale)));
  painter.restore();
}

QPointF pixelOf(const CurvePoint& point, const Plot& plot, const QRectF& area) {
  return {area.left() + plot.x.fraction(point.x) * area.width(),
          area.bottom() - plot.y.fraction(point.value.mean) * area.height()};
}

/// Where the curves are drawn, with a little room around them.
QPainterPath coveredBy(const Plot& plot, const QRectF& area) {
  QPainterPath lines;
  for (const Curve& curve : plot.curves) {
    lines.moveTo(pixelOf(curve.points.front(), plot, area));
    for (const CurvePoint& point : curve.points) {
      lines.lineTo(pixelOf(point, plot, area));
    }
  }
  return QPainterPathStroker(QPen(Qt::black, 6)).createStroke(lines);
}

/// Just above the level, or else the nearest line of text from there that covers nothing, or at
/// least no other text.
QRectF freePlace(const QRectF& above, const QRectF& area, const QPainterPath& covered,
                 std::span<const QRectF> taken) {
  std::optional<QRectF> overCurves;
  for (const int lines : {0, 1, -1, 2, -2, 3, -3}) {
    const QRectF place = above.translated(0, lines * above.height());
    const QRectF ink = place.adjusted(0, 1, 0, -1);
    if (place.bottom() > area.bottom() || place.center().y() < area.top() - 1 ||
        std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(ink); })) {
      continue;
    }
    if (!covered.intersects(ink)) {
      return place;
    }
    overCurves = overCurves.value_or(place);
  }
  return overCurves.value_or(above);
}

/// A level beyond the axis is named at its end, with its value. None touches another, or the
/// advised label.
void paintLevels(QPainter& painter, const QRectF& area, const Plot& plot, const QPalette& palette,
                 const QRectF& advised) {
  const QColor ink = faded(palette.color(QPalette::Text), 0.7F);
  const double height = painter.fontMetrics().height();
  std::vector<BaselineEstimate> levels = plot.levels;
  std::ranges::sort(levels, {}, [](const BaselineEstimate& each) { return each.earned.mean; });
  // On a curve that is still growing, a label that dodged it would never keep still.
  const QPainterPath covered = plot.discrete ? coveredBy(plot, area) : QPainterPath();
  const auto heightOf = [&](const Estimate& value) {
    return area.bottom() - std::clamp(plot.y.fraction(value.mean), 0.0, 1.0) * area.height();
  };
  std::vector<QRectF> taken{advised};
  for (const auto& [baseline, value] : levels) {
    if (plot.y.range.contains(value.mean)) {
      taken.emplace_back(area.left(), heightOf(value) - 0.5, area.width(), 1);
    }
  }
  for (const auto& [baseline, value] : levels) {
    const double fraction = plot.y.fraction(value.mean);
    const double y = heightOf(value);
    const QString amount = ": " + displayText(estimateText({value.mean}));
    QString label = displayText(baseline.name());
    if (fraction >= 0 && fraction <= 1) {
      painter.setPen(QPen(ink, 1, Qt::DotLine));
      const bool crosses = y > advised.top() && y < advised.bottom();
      painter.drawLine(QLineF(area.left(), y, crosses ? advised.left() : area.right(), y));
      if (crosses) {
        painter.drawLine(QLineF(advised.right(), y, area.right(), y));
      }
      label += plot.discrete ? amount : QString();
    } else {
      label = (fraction < 0 ? "↓ " : "↑ ") + label + amount;
    }
    const double width =
        std::min(painter.fontMetrics().horizontalAdvance(label) + 4.0, area.width());
    const QRectF above(area.right() - width, std::max(y, area.top() + height / 2) - height, width,
                       height);
    painter.setPen(ink);
    paintFitted(painter, taken.emplace_back(freePlace(above, area, covered, taken)), label);
  }
}

/// Keeps a label within the area, and moves it sideways or `away` if it then covers no curve.
QRectF clearOfCurves(const QRectF& label, QPointF away, const Plot& plot, const QRectF& area) {
  const QPainterPath covered = coveredBy(plot, area);
  const auto slid = [&](double share) {
    const double left = label.left() + share * label.width();
    return QRectF(
        {std::max(area.left(), std::min(left, area.right() - label.width())), label.top()},
        label.size());
  };
  for (int steps = 0; steps < 6; ++steps) {
    for (const double share : {0.0, 0.4, -0.4}) {
      const QRectF place = slid(share).translated(steps * away);
      if (!covered.intersects(place) && (steps == 0 || area.contains(place))) {
        return place;
      }
    }
  }
  return slid(0);
}

constexpr double ring = 7;

/// For a label of the advised point, as near as there is room.
QRectF placeOfAdvised(const QString& text, const QFontMetrics& metrics, const QRectF& area,
                      const Plot& plot) {
  constexpr double stem = 9;
  const QPointF centre = pixelOf(plot.advised.value(), plot, area);
  const auto placeOn = [&](double side) {
    QRectF place({}, metrics.size(0, text) + QSize(14, 6));
    place.moveCenter(centre + QPointF(0, side * (ring + stem + place.height() / 2)));
    return clearOfCurves(place, {0, side * stem}, plot, area);
  };
  const auto distance = [&](const QRectF& place) {
    return std::abs(place.center().y() - centre.y());
  };
  const double roomier = centre.y() < area.center().y() ? 1 : -1;
  const QRectF label = placeOn(roomier);
  const QRectF other = placeOn(-roomier);
  // Beyond another curve it would seem to be that one's. It may rise beside the legend.
  const bool pastLegend = label.left() > area.left() + 38 * metrics.averageCharWidth();
  const QRectF room = area.adjusted(0, -other.height() * (pastLegend ? 1.2 : 0.5), 0, 0);
  return distance(other) + stem / 2 < distance(label) && room.contains(other) ? other : label;
}

/// A ring round the point, and its label, or its first line if more would hide a curve. Returns the
/// label's place.
QRectF paintAdvised(QPainter& painter, const QRectF& area, const Plot& plot,
                    const QPalette& palette) {
  const QPointF centre = pixelOf(plot.advised.value(), plot, area);
  const QColor accent = hueColor(plot.advisedHue, palette);
  painter.save();
  painter.setFont(boldFont(painter.font()));
  QString text = plot.advisedLabel;
  QRectF label = placeOfAdvised(text, painter.fontMetrics(), area, plot);
  if (coveredBy(plot, area).intersects(label)) {
    text = text.section('\n', 0, 0);
    label = placeOfAdvised(text, painter.fontMetrics(), area, plot);
  }

  painter.setPen(QPen(accent, 2));
  painter.drawLine(centre, QPointF(centre.x(), label.center().y()));
  painter.setBrush(palette.color(QPalette::Base));
  painter.drawEllipse(centre, ring, ring);
  painter.setBrush(accent);
  painter.drawEllipse(centre, 2.5, 2.5);
  painter.setPen(QPen(accent, 1.2));
  painter.setBrush(mix(palette.color(QPalette::Base), accent, 0.12));
  painter.drawRoundedRect(label, 4, 4);
  painter.setPen(palette.color(QPalette::Text));
  painter.drawText(label, Qt::AlignCenter, text);
  painter.restore();
  return label;
}

struct LegendEntry {
  QString name;
  QPen pen;
};

/// What is drawn around the means, if anything is.
std::vector<LegendEntry> spreadKey(const Plot& plot, const QPalette& palette) {
  const QColor ink = palette.color(QPalette::Text);
  const auto anyCurve = [&](auto test) { return std::ranges::any_of(plot.curves, test); };
  if (plot.spread == Spread::Runs &&
      anyCurve([](const Curve& curve) { return curve.runs.size() > 1; })) {
    return {{QObject::tr("single runs"), QPen(faded(ink, 0.4F), 1)}};
  }
  if (plot.spread != Spread::Bands ||
      !anyCurve([](const Curve& curve) { return curve.points.front().value.ci95.has_value(); })) {
    return {};
  }
  if (anyCurve([&](const Curve& curve) { return hasBars(plot, curve); })) {
    return {{QObject::tr("bars: 95% interval"), Qt::NoPen}};
  }
  return {{QObject::tr("95% interval"), QPen(faded(ink, 0.14F), 8, Qt::SolidLine, Qt::FlatCap)}};
}

/// The curves, then `more`. It flows from the frame's top left, and returns the height that it
/// takes.
int paintLegend(QPainter& painter, const QRect& frame, const Plot& plot,
                const std::vector<LegendEntry>& more, const QPalette& palette) {
  std::vector<LegendEntry> entries;
  for (const Curve& curve : plot.curves) {
    entries.push_back({displayText(curve.name), curvePen(curve.hue, curve.dash, palette)});
  }
  entries.insert(entries.end(), more.begin(), more.end());
  const QFontMetrics text = painter.fontMetrics();
  QPoint at = frame.topLeft();
  for (const auto& [name, pen] : entries) {
    const int sample = pen.style() == Qt::NoPen ? 0 : 22;
    const int width = sample + 5 + text.horizontalAdvance(name);
    if (at.x() > frame.left() && at.x() + width > frame.right()) {
      at = {frame.left(), at.y() + text.height()};
    }
    if (at.y() > frame.top() + frame.height() / 3) {
      break;
    }
    const double middle = at.y() + text.height() / 2.0;
    painter.setPen(pen);
    painter.drawLine(QLineF(at.x(), middle, at.x() + sample, middle));
    painter.setPen(palette.color(QPalette::Text));
    painter.drawText(at.x() + sample + 5, at.y() + text.ascent(), name);
    at.rx() += width + 10;
  }
  return at.y() + text.height() - frame.top();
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
    if (const QString remark = scaleRemark(plot);
        painter.fontMetrics().horizontalAdvance(remark) <= beside.width()) {
      painter.drawText(beside, Qt::AlignRight | Qt::AlignVCenter, remark);
    }
  }
  frame.setTop(title.bottom() + 4);
  if (trimmings.legend) {
    frame.setTop(frame.top() +
                 paintLegend(painter, frame.adjusted(margin, 0, -margin, 0), plot, {}, palette));
  }
  const int left = trimmings.yTitle ? line + 2 : 0;
  const QRectF area = renderer.render(painter, frame.adjusted(left, 0, 0, -line), plot, palette);
  const QRectF advised = plot.advised ? paintAdvised(painter, area, plot, palette) : QRectF();
  paintLevels(painter, area, plot, palette, advised);
  painter.setPen(trimmings.yTitle ? palette.color(QPalette::Text) : quiet);
  // With no title, the remark has no other place than beside an axis's.
  const QString remark = trimmings.title ? QString() : scaleRemark(plot);
  const QString remarked = displayText(plot.yTitle) + " (" + remark + ')';
  const bool fits =
      !remark.isEmpty() && painter.fontMetrics().horizontalAdvance(remarked) <= area.height();
  const double bottom = frame.bottom() - margin / 2.0;
  painter.drawText(QRectF(area.bottomLeft(), QPointF(area.right(), bottom)),
                   Qt::AlignHCenter | Qt::AlignBottom | Qt::TextDontClip, displayText(plot.xTitle));
  if (trimmings.yTitle) {
    const QString yTitle = fits ? remarked : displayText(plot.yTitle);
    const bool isLong = painter.fontMetrics().horizontalAdvance(yTitle) > area.height();
    paintUpright(painter,
                 {QPointF(frame.left() + 4.0, area.top()),
                  QPointF(frame.left() + 4.0, isLong ? bottom : area.bottom())},
                 yTitle);
  }
  return area;
}

void paintOnPaper(QPainter& painter, QSize size, std::vector<Plot> plots, bool dashes) {
  const QPalette paper = paperPalette();
  for (Plot& plot : plots) {
    for (int dash = 0; Curve & curve : plot.curves) {
      curve.dash = dashes ? dash++ : curve.dash;
    }
  }
  const QFont font = painter.font();
  QRect frame({}, size);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setFont(captionFont(font));
  std::vector<LegendEntry> key = spreadKey(plots.front(), paper);
  if (std::ranges::any_of(plots, hasCoincidingCurves)) {
    key.push_back({QObject::tr("dashes: curves coincide"), Qt::NoPen});
  }
  if (plots.size() > 1 && std::ranges::any_of(plots, startsBelowAxis)) {
    key.push_back({QObject::tr("some curves start below the axis"), Qt::NoPen});
  }
  frame.setTop(
      4 + paintLegend(painter, frame.adjusted(margin, 4, -margin, 0), plots.front(), key, paper));
  const auto count = static_cast<int>(plots.size());
  const int columns = size.width() > 2.2 * size.height() ? count : std::min(count, 2);
  const QSize cell(frame.width() / columns, frame.height() / ((count + columns - 1) / columns));
  for (int place = 0; place < count; ++place) {
    ChartRenderer renderer;
    painter.setFont(font);
    const QPoint corner(place % columns * cell.width(),
                        frame.top() + place / columns * cell.height());
    if (count > 1) {
      plots[place].yTitle = fmt::format("({:c}) {}", 'a' + place, plots[place].yTitle);
    }
    paintPlot(painter, {corner, cell}, plots[place], {.title = false, .yTitle = true}, renderer,
              paper);
  }
}

QRect paintTitle(QPainter& painter, const QRect& frame, const QString& title,
                 const QPalette& palette) {
  painter.save();
  painter.setFont(boldFont(painter.font()));
  painter.setPen(palette.color(QPalette::Text));
  QRect taken;
  painter.drawText(
      frame.adjusted(margin, margin - 2, 0, 0), Qt::AlignLeft | Qt::AlignTop,
      painter.fontMetrics().elidedText(title, Qt::ElideRight, frame.width() - margin - 2), &taken);
  painter.restore();
  return taken;
}

void paintUpright(QPainter& painter, const QRectF& side, const QString& text) {
  painter.save();
  painter.translate(side.bottomLeft());
  painter.rotate(-90);
  paintFitted(painter, QRectF(0, 0, side.height(), painter.fontMetrics().height()), text);
  painter.restore();
}

}  // namespace pfqi
