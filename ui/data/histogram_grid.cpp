#include "ui/data/histogram_grid.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include "ui/theme/colors.hpp"
#include "ui/theme/fonts.hpp"
#include "ui/widgets/shades.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

constexpr int gap = 6;
constexpr int margin = 8;

/// With the digits that it takes to tell the ends apart.
QString edgeText(const Histogram& histogram, double share) {
  const double size = std::max(std::abs(histogram.low), std::abs(histogram.high));
  const double digits = std::min(3 + std::log10(size / (histogram.high - histogram.low)), 15.0);
  return QString::number(std::lerp(histogram.low, histogram.high, share), 'g',
                         std::max(4, static_cast<int>(digits)));
}

QString binText(const Histogram& histogram, std::size_t bin) {
  const auto edge = [&](std::size_t index) {
    return edgeText(histogram,
                    static_cast<double>(index) / static_cast<double>(histogram.counts.size()));
  };
  return histogram.labels.empty() ? HistogramGrid::tr("%1 to %2").arg(edge(bin), edge(bin + 1))
                                  : QString::fromStdString(histogram.labels[bin]);
}

/// Under every bar if there is room, and otherwise at the two ends.
void paintAxis(QPainter& painter, const Histogram& histogram, const QRectF& row) {
  const auto draw = [&](const QRectF& box, Qt::Alignment side, const QString& text) {
    painter.drawText(
        box, static_cast<int>(side | Qt::AlignVCenter),
        painter.fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(box.width())));
  };
  const std::vector<std::string>& labels = histogram.labels;
  const double pitch = row.width() / static_cast<double>(histogram.counts.size());
  if (!labels.empty() && pitch > painter.fontMetrics().horizontalAdvance("000")) {
    for (std::size_t bin = 0; bin < labels.size(); ++bin) {
      draw({row.left() + pitch * static_cast<double>(bin), row.top(), pitch, row.height()},
           Qt::AlignHCenter, binText(histogram, bin));
    }
    return;
  }
  const QRectF half = row.adjusted(0, 0, -row.width() / 2, 0);
  draw(half, Qt::AlignLeft, labels.empty() ? edgeText(histogram, 0) : binText(histogram, 0));
  draw(half.translated(half.width(), 0), Qt::AlignRight,
       labels.empty() ? edgeText(histogram, 1) : binText(histogram, labels.size() - 1));
}

}  // namespace

HistogramGrid::HistogramGrid(QWidget* parent) : Chart(parent) {
  setObjectName("batch");
  setAccessibleName(tr("Histograms of the batch"));
}

void HistogramGrid::setHistograms(std::vector<Histogram> histograms) {
  histograms_ = std::move(histograms);
  updateGeometry();
  update();
}

int HistogramGrid::heightForWidth(int width) const {
  const int columns = columnsIn(width);
  return (static_cast<int>(histograms_.size()) + columns - 1) / columns * cellHeight();
}

int HistogramGrid::columnsIn(int width) const {
  const int fitting = width / (fontMetrics().horizontalAdvance('0') * 30);
  return fitting >= 4 ? 4 : std::clamp(fitting, 1, 2);  // So that the first four fill their rows.
}

int HistogramGrid::cellHeight() const {
  return 9 * fontMetrics().height();
}

QRect HistogramGrid::cellOf(std::size_t index) const {
  const int columns = columnsIn(width());
  const int pitch = (width() + gap) / columns;
  return {static_cast<int>(index) % columns * pitch,
          static_cast<int>(index) / columns * cellHeight(), pitch - gap, cellHeight() - gap};
}

QRectF HistogramGrid::barsOf(std::size_t index) const {
  const int line = fontMetrics().height();
  return cellOf(index).adjusted(margin, line + 2 * margin, -margin, -line - margin / 2);
}

bool HistogramGrid::event(QEvent* event) {
  if (event->type() != QEvent::ToolTip) {
    return QWidget::event(event);
  }
  const auto& help = *static_cast<QHelpEvent*>(event);
  QString text;
  for (std::size_t index = 0; index < histograms_.size(); ++index) {
    if (const QRectF bars = barsOf(index); bars.contains(help.pos())) {
      const std::vector<std::size_t>& counts = histograms_[index].counts;
      const double share = (help.x() - bars.left()) / bars.width();
      const std::size_t bin = std::min(
          static_cast<std::size_t>(share * static_cast<double>(counts.size())), counts.size() - 1);
      text = plainToolTip(
          tr("%1: %2 times").arg(binText(histograms_[index], bin), QString::number(counts[bin])));
    }
  }
  QToolTip::showText(help.globalPos(), text, this);
  return true;
}

void HistogramGrid::paintEvent(QPaintEvent* event) {
  QPainter painter(this);
  for (std::size_t index = 0; index < histograms_.size(); ++index) {
    if (cellOf(index).intersects(event->rect())) {
      paintHistogram(painter, index);
    }
  }
}

void HistogramGrid::paintHistogram(QPainter& painter, std::size_t index) const {
  const Histogram& histogram = histograms_[index];
  const QColor ink = palette().color(QPalette::Text);
  const QRect cell = cellOf(index);
  painter.setBrush(palette().base());
  painter.setPen(faded(ink, 0.15F));
  painter.drawRect(cell.adjusted(0, 0, -1, -1));

  const QRectF bars = barsOf(index);
  const std::size_t tallest = std::ranges::max(histogram.counts);
  const double pitch = bars.width() / static_cast<double>(histogram.counts.size());
  const double space = pitch < 4 ? 0 : pitch < 16 ? 1 : pitch / 4;
  double left = bars.left() + space / 2;
  for (const std::size_t count : histogram.counts) {
    const double height = count == 0 ? 0
                                     : std::max(1.0, bars.height() * static_cast<double>(count) /
                                                         static_cast<double>(tallest));
    painter.fillRect(QRectF(left, bars.bottom() - height, std::max(pitch - space, 1.0), height),
                     hueColor(0, palette()));
    left += pitch;
  }
  painter.drawLine(bars.bottomLeft(), bars.bottomRight());

  painter.setFont(captionFont(font()));
  painter.setPen(faded(ink, 0.7F));
  paintAxis(painter, histogram, {bars.bottomLeft(), QPointF(bars.right(), cell.bottom())});
  const QRect heading(cell.left() + margin, cell.top() + margin / 2, cell.width() - 2 * margin,
                      fontMetrics().height() + 2);
  QRect scale;
  painter.drawText(heading, Qt::AlignRight | Qt::AlignVCenter, tr("tallest bar %1").arg(tallest),
                   &scale);

  painter.setFont(boldFont(font()));
  painter.setPen(ink);
  painter.drawText(
      heading, Qt::AlignVCenter | Qt::TextSingleLine,
      painter.fontMetrics().elidedText(QString::fromStdString(histogram.title), Qt::ElideRight,
                                       heading.width() - scale.width() - margin));
}

}  // namespace pfqi
