#include "ui/charts/curve_chart.hpp"

#include <algorithm>
#include <cmath>

#include <QMouseEvent>
#include <QPainter>

#include "ui/theme/fonts.hpp"
#include "ui/widgets/shades.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

constexpr int margin = 8;
constexpr double leastDrag = 10;  ///< In pixels.

}  // namespace

CurveChart::CurveChart(const MetricInfo& metric, QWidget* parent)
    : QWidget(parent), metric_(metric) {
  setObjectName(QString::fromUtf8(metric.key.data(), std::ssize(metric.key)));
  setAccessibleName(displayText(metric.title));
  setToolTip(plainToolTip(displayText(metric.help) +
                          tr("\n\nA line is the mean over the runs, and its band the 95% interval. "
                             "Scroll or drag a box to zoom, and double-click to see everything.")));
  setMouseTracking(true);
  setAttribute(Qt::WA_OpaquePaintEvent);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void CurveChart::setPlot(Plot plot, const QString& emptyText) {
  plot_ = std::move(plot);
  emptyText_ = emptyText;
  picture_ = {};
  update();
}

Readout CurveChart::readout() const {
  if (!cursor_ || !isOverPlot(*cursor_)) {
    return {};
  }
  const int lines = static_cast<int>(area_.height()) / QFontMetrics(captionFont(font())).height();
  return Readout::at(plot_, fractionsAt(*cursor_), lines - 1);
}

QString CurveChart::scaleRemark() const {
  if (plot_.y.scale == Axis::Scale::Logarithmic) {
    return tr("log scale");
  }
  const bool cut = std::ranges::any_of(plot_.curves, [this](const Curve& curve) {
    return pointsAcross(curve, plot_.x.range).front().value.mean < plot_.y.range.low;
  });
  return cut ? tr("starts below the axis") : QString();
}

void CurveChart::drawPicture() {
  picture_ = QPixmap(size() * devicePixelRatio());
  picture_.setDevicePixelRatio(devicePixelRatio());
  picture_.fill(palette().color(QPalette::Base));
  const QColor ink = palette().color(QPalette::Text);
  QPainter painter(&picture_);
  painter.setPen(faded(ink, 0.15F));
  painter.drawRect(rect().adjusted(0, 0, -1, -1));
  painter.setRenderHint(QPainter::Antialiasing);

  QFont bold = font();
  bold.setBold(true);
  painter.setFont(bold);
  painter.setPen(ink);
  const QRect inside = rect().adjusted(margin, margin - 2, -margin, -margin / 2);
  QRect title;
  painter.drawText(inside, Qt::AlignLeft | Qt::AlignTop, displayText(metric_.title), &title);

  painter.setPen(faded(ink, 0.65F));
  if (plot_.curves.empty()) {
    painter.setFont(font());
    painter.drawText(inside.adjusted(2 * margin, title.height(), -2 * margin, 0),
                     Qt::AlignCenter | Qt::TextWordWrap,
                     displayText(metric_.help) + "\n\n" + emptyText_);
    return;
  }
  painter.setFont(captionFont(font()));
  const QRect beside(title.topRight() + QPoint(margin, 0), QPoint(inside.right(), title.bottom()));
  painter.drawText(beside, Qt::AlignRight | Qt::AlignVCenter,
                   painter.fontMetrics().elidedText(scaleRemark(), Qt::ElideRight, beside.width()));
  const int footer = painter.fontMetrics().height();
  area_ = renderer_.render(painter, rect().adjusted(0, title.bottom() + 4, 0, -footer), plot_,
                           palette());
  painter.drawText(QRectF(area_.bottomLeft(), QPointF(area_.right(), inside.bottom())),
                   Qt::AlignHCenter | Qt::AlignBottom, tr("Iteration"));
}

bool CurveChart::event(QEvent* event) {
  switch (event->type()) {
    case QEvent::PaletteChange:
    case QEvent::FontChange:
    case QEvent::Resize:
      picture_ = {};
      break;
    case QEvent::Leave:
      cursor_.reset();
      update();
      break;
    case QEvent::ToolTip:
      if (cursor_ && isOverPlot(*cursor_)) {
        return true;  // It would cover the readout.
      }
      break;
    default:
      break;
  }
  return QWidget::event(event);
}

void CurveChart::paintEvent(QPaintEvent* /*event*/) {
  if (picture_.isNull() || picture_.devicePixelRatio() != devicePixelRatio()) {
    drawPicture();
  }
  QPainter painter(this);
  painter.drawPixmap(0, 0, picture_);
  if (const auto box = selection()) {
    const QColor accent = palette().color(QPalette::Highlight);
    painter.setPen(accent);
    painter.setBrush(faded(accent, 0.2F));
    painter.drawRect(*box);
  } else if (const Readout values = readout(); !values.rows.empty()) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(captionFont(font()));
    values.paint(painter, plot_, area_, palette());
  }
}

bool CurveChart::isOverPlot(QPointF position) const {
  return !plot_.curves.empty() && area_.contains(position);
}

QPointF CurveChart::fractionsAt(QPointF position) const {
  return {(position.x() - area_.left()) / area_.width(),
          (area_.bottom() - position.y()) / area_.height()};
}

std::optional<QRectF> CurveChart::selection() const {
  if (!dragStart_ || !cursor_) {
    return std::nullopt;
  }
  QRectF box = QRectF(*dragStart_, *cursor_).normalized();
  if (box.height() < leastDrag) {
    box.setTop(area_.top());
    box.setBottom(area_.bottom());
  }
  box &= area_;
  return box.width() < leastDrag ? std::nullopt : std::optional(box);
}

void CurveChart::mousePressEvent(QMouseEvent* event) {
  if (event->button() == Qt::LeftButton && !plot_.curves.empty()) {
    dragStart_ = cursor_ = event->position();
  }
}

void CurveChart::mouseMoveEvent(QMouseEvent* event) {
  cursor_ = event->position();
  update();
}

void CurveChart::mouseReleaseEvent(QMouseEvent* event) {
  cursor_ = event->position();
  if (const auto box = selection()) {
    const QPointF low = fractionsAt(box->bottomLeft());
    const QPointF high = fractionsAt(box->topRight());
    const Axis values{{plot_.y.value(low.y()), plot_.y.value(high.y())}, plot_.y.scale};
    Q_EMIT zoomRequested({plot_.x.value(low.x()), plot_.x.value(high.x())},
                         box->height() < area_.height() ? std::optional(values) : std::nullopt);
  }
  dragStart_.reset();
  update();
}

void CurveChart::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
  Q_EMIT resetRequested();
}

void CurveChart::wheelEvent(QWheelEvent* event) {
  if (!isOverPlot(event->position())) {
    return;
  }
  QPointF notches = QPointF(event->angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
  if (event->modifiers().testFlag(Qt::ShiftModifier)) {
    notches = {notches.x() + notches.y(), 0};
  }
  Q_EMIT wheelTurned(plot_.x.value(fractionsAt(event->position()).x()), std::pow(0.8, notches.y()),
                     -0.1 * notches.x());
}

}  // namespace pfqi
