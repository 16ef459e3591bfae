#include "ui/import/signals_view.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <QPainter>
#include <QScrollBar>

#include "core/base/text.hpp"
#include "ui/charts/axis.hpp"
#include "ui/theme/colors.hpp"
#include "ui/theme/fonts.hpp"
#include "ui/widgets/shades.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

constexpr int margin = 8;

int rank(const Signals::Series& series) {
  constexpr std::array order{Role::Reward, Role::TakenAction, Role::State};
  return static_cast<int>(std::ranges::find(order, series.role) - order.begin());
}

QColor colorOf(const Signals::Series& series, const QPalette& palette) {
  constexpr std::array hues{2, 1, 0, -1};
  return hueColor(hues.at(rank(series)), palette);
}

/// Empty if it has no value.
std::optional<Range> rangeOf(const Signals::Series& series) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  Range range{infinity, -infinity};
  for (std::size_t bucket = 0; bucket < series.lows.size(); ++bucket) {
    range = {std::fmin(range.low, series.lows[bucket]),
             std::fmax(range.high, series.highs[bucket])};
  }
  return std::isfinite(range.span()) ? std::optional(range) : std::nullopt;
}

QString rangeText(const Signals::Series& series, const std::optional<Range>& range) {
  if (!range) {
    return SignalsView::tr("no values");
  }
  if (!series.words.empty()) {
    return QString::fromStdString(oneLine(listed(series.words, 3)));
  }
  // Adding zero takes the sign from a negative one.
  const auto number = [](double value) { return QString::number(value + 0.0, 'g', 4); };
  return range->span() == 0
             ? SignalsView::tr("always %1").arg(number(range->low))
             : SignalsView::tr("%1 to %2").arg(number(range->low), number(range->high));
}

/// Each bucket is a bar from its least value to its greatest, so that no spike is thinned away.
void paintTrace(QPainter& painter, const Signals::Series& series, Range range, const QRectF& area) {
  const double width = area.width() / static_cast<double>(series.lows.size());
  const auto y = [&](double value) {
    const double share = range.span() > 0 ? (value - range.low) / range.span() : 0.5;
    return area.bottom() - share * area.height();
  };
  QList<QLineF> lines;
  for (std::size_t bucket = 0; bucket < series.lows.size(); ++bucket) {
    if (std::isnan(series.lows[bucket])) {
      continue;
    }
    const double x = area.left() + (static_cast<double>(bucket) + 0.5) * width;
    QPointF from(x, y(series.lows[bucket]));
    QPointF to(x, y(series.highs[bucket]));
    const bool joins = bucket > 0 && !std::isnan(series.lows[bucket - 1]);
    const QPointF last = joins ? lines.back().p2() : from - QPointF(0.5, 0);
    if (std::abs(last.y() - to.y()) < std::abs(last.y() - from.y())) {
      std::swap(from, to);
    }
    lines << QLineF(last, from) << QLineF(from, to);
  }
  painter.drawLines(lines);
}

struct Unit {
  QString name;
  double perRow = 1;
};

Unit unitOf(const Signals& shown) {
  if (shown.stepSeconds <= 0) {
    return {SignalsView::tr("rows")};
  }
  const std::array units{Unit{SignalsView::tr("days logged"), shown.stepSeconds / 86'400},
                         Unit{SignalsView::tr("hours logged"), shown.stepSeconds / 3600},
                         Unit{SignalsView::tr("minutes logged"), shown.stepSeconds / 60}};
  for (const Unit& unit : units) {
    if (unit.perRow * static_cast<double>(shown.rows) >= 5) {
      return unit;
    }
  }
  return {SignalsView::tr("seconds logged"), shown.stepSeconds};
}

/// The part of a line of the view that lies right of the names.
QRect plotPart(const QRect& line, const QFontMetrics& metrics) {
  return line.adjusted(metrics.horizontalAdvance('0') * 16, 0, 0, 0);
}

}  // namespace

SignalsView::SignalsView() {
  setObjectName("signals");
  setAccessibleName(tr("The signals over time"));
  setToolTip(plainToolTip(
      tr("Each column over the whole log, in the order in which it is learned from. Gaps in time "
         "are closed up, and marked as cuts.")));
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setMinimumWidth(fontMetrics().horizontalAdvance('0') * 40);
}

void SignalsView::setSignals(Signals shown) {
  shown_ = std::move(shown);
  std::ranges::stable_sort(shown_.series, {}, rank);
  fitScrollBar();
  viewport()->update();
}

void SignalsView::resizeEvent(QResizeEvent* /*event*/) {
  fitScrollBar();
}

QRect SignalsView::stripsArea() const {
  return viewport()->rect().adjusted(margin, margin / 2, -margin,
                                     -2 * fontMetrics().height() - margin);
}

int SignalsView::stripHeight() const {
  const int line = fontMetrics().height();
  const int count = std::max(1, static_cast<int>(shown_.series.size()));
  return std::clamp(stripsArea().height() / count, 2 * line, 8 * line);
}

QColor SignalsView::cutColor() const {
  return quietTextColor(palette());
}

QColor SignalsView::skipColor() const {
  return hueColor(4, palette());
}

void SignalsView::fitScrollBar() {
  const int room = stripsArea().height();
  verticalScrollBar()->setRange(
      0, std::max(0, stripHeight() * static_cast<int>(shown_.series.size()) - room));
  verticalScrollBar()->setPageStep(room);
  verticalScrollBar()->setSingleStep(stripHeight() / 2);
}

void SignalsView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(viewport());
  const QRect area = stripsArea();
  if (shown_.series.empty() || shown_.rows == 0) {
    painter.setPen(quietTextColor(palette()));
    painter.drawText(area, Qt::AlignCenter | Qt::TextWordWrap,
                     tr("The signals appear here once the rows can be read."));
    return;
  }
  QRect strip(area.left(), area.top() - verticalScrollBar()->value(), area.width(), stripHeight());
  painter.setClipRect(area);
  for (const Signals::Series& series : shown_.series) {
    if (strip.intersects(area)) {
      paintStrip(painter, series, strip);
    }
    strip.translate(0, strip.height());
  }
  painter.setClipping(false);
  painter.setFont(captionFont(font()));
  const QRect line(area.left(), std::min(strip.top(), area.bottom() + 1), area.width(),
                   fontMetrics().height() + 3);
  paintAxis(painter, line);
  paintKey(painter, line.translated(0, line.height()));
}

void SignalsView::paintStrip(QPainter& painter, const Signals::Series& series,
                             const QRect& area) const {
  const QRect plot = plotPart(area, fontMetrics()).adjusted(0, 1, 0, -2);
  const std::optional<Range> range = rangeOf(series);
  const auto write = [&](const QString& text, int top) {
    const int width = plot.left() - area.left() - margin / 2;
    painter.drawText(QRect(area.left(), top, width, fontMetrics().height()), Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(text, Qt::ElideMiddle, width));
  };
  painter.setFont(font());
  painter.setPen(palette().color(QPalette::Text));
  write(QString::fromStdString(oneLine(series.name)),
        area.center().y() - fontMetrics().height() + 1);
  painter.setFont(captionFont(font()));
  painter.setPen(quietTextColor(palette()));
  write(rangeText(series, range), area.center().y() - 1);

  const QColor color = colorOf(series, palette());
  painter.fillRect(plot, faded(color, 0.07F));
  paintMarks(painter, plot);
  if (range) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(color, 1));
    paintTrace(painter, series, *range, plot.adjusted(0, 3, 0, -3));
    painter.setRenderHint(QPainter::Antialiasing, false);
  }
}

void SignalsView::paintMarks(QPainter& painter, const QRectF& area) const {
  const double width = area.width() / static_cast<double>(shown_.series.front().lows.size());
  // Many cuts are fainter, so that they do not hide the signals.
  painter.setPen(QPen(faded(cutColor(), shown_.cuts.size() > 50 ? 0.2F : 0.9F), 1, Qt::DashLine));
  for (const std::size_t bucket : shown_.cuts) {
    const double x = area.left() + static_cast<double>(bucket) * width;
    painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
  }
  for (const std::size_t bucket : shown_.skipped) {
    painter.fillRect(QRectF(area.left() + static_cast<double>(bucket) * width, area.bottom() - 4,
                            std::max(2.0, width), 4),
                     skipColor());
  }
}

void SignalsView::paintAxis(QPainter& painter, const QRect& area) const {
  const QRect plot = plotPart(area, fontMetrics());
  const Unit unit = unitOf(shown_);
  const Axis axis{{0, unit.perRow * static_cast<double>(shown_.rows)}};
  painter.setPen(quietTextColor(palette()));
  painter.drawText(area, Qt::AlignBottom, unit.name);
  painter.drawLine(plot.topLeft(), plot.topRight());
  for (const Tick& tick : axis.ticks()) {
    const int x = plot.left() + qRound(axis.fraction(tick.value) * (plot.width() - 1));
    const int width = painter.fontMetrics().horizontalAdvance(tick.label) + 2;
    painter.drawLine(x, plot.top(), x, plot.top() + 3);
    painter.drawText(QRect(std::min(x - width / 2, plot.right() + margin - width), plot.top(),
                           width, plot.height()),
                     Qt::AlignBottom | Qt::AlignHCenter, tick.label);
  }
}

void SignalsView::paintKey(QPainter& painter, const QRect& area) const {
  QRect rest = area;
  const int middle = area.center().y();
  const auto name = [&](const QString& text) {
    rest.setLeft(rest.left() + 12);
    painter.setPen(quietTextColor(palette()));
    painter.drawText(rest, Qt::AlignVCenter, text);
    rest.setLeft(rest.left() + painter.fontMetrics().horizontalAdvance(text) + 12);
  };
  const std::array roles{tr("reward"), tr("action"), tr("state"), tr("not used")};
  int last = -1;
  for (const Signals::Series& series : shown_.series) {
    if (std::exchange(last, rank(series)) != rank(series)) {
      painter.fillRect(rest.left(), middle, 9, 2, colorOf(series, palette()));
      name(roles.at(last));
    }
  }
  if (!shown_.cuts.empty()) {
    painter.setPen(QPen(cutColor(), 1, Qt::DashLine));
    painter.drawLine(rest.left() + 6, middle - 5, rest.left() + 6, middle + 6);
    name(tr("new episode"));
  }
  if (!shown_.skipped.empty()) {
    painter.fillRect(rest.left() + 5, middle - 1, 3, 5, skipColor());
    name(tr("skipped rows"));
  }
}

}  // namespace pfqi
