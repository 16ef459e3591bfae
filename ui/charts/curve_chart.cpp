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

// In pixels.
constexpr int textMargin = 20;
constexpr double leastDrag = 10;
constexpr double clickReach = 14;

}  // namespace

CurveChart::CurveChart(QWidget* parent) : Chart(parent) {
  setMouseTracking(true);
  setAttribute(Qt::WA_OpaquePaintEvent);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void CurveChart::setPlot(Plot plot, const QString& emptyText) {
  plot_ = std::move(plot);
  emptyText_ = emptyText;
  setObjectName(displayText(plot_.key));
  setAccessibleName(displayText(plot_.title));
  setToolTip(plainToolTip(
      displayText(plot_.help) +
      (plot_.metric ? tr("\n\nA line is the mean over the runs, and around it are the runs or the "
                         "95% interval. Click "
                         "a point to watch that policy. Scroll or drag a box to zoom, and "
                         "double-click to see everything.")
                    : QString())));
  picture_ = {};
  update();
}

QPointF CurveChart::positionOf(const CurvePoint& point) const {
  return {area_.left() + plot_.x.fraction(point.x) * area_.width(),
          area_.bottom() - plot_.y.fraction(point.value.mean) * area_.height()};
}

Readout CurveChart::readout() const {
  if (!cursor_ || !isOverPlot(*cursor_)) {
    return {};
  }
  const int lines = static_cast<int>(area_.height()) / QFontMetrics(captionFont(font())).height();
  return Readout::at(plot_, fractionsAt(*cursor_), lines - 1);
}

void CurveChart::paintFigure(QPainter& painter, QSize size, const FigureStyle& style) {
  std::vector<Plot> plots;
  for (const CurveChart* chart :
       style.allPanels&& hasPanelsBeside() ? panels_ : std::vector<const CurveChart*>{this}) {
    if (chart->hasFigure()) {
      plots.push_back(chart->plot());
    }
  }
  if (!plots.empty()) {
    paintOnPaper(painter, size, std::move(plots), style.dashes);
  }
}

void CurveChart::drawPicture() {
  picture_ = QPixmap(size() * devicePixelRatio());
  picture_.setDevicePixelRatio(devicePixelRatio());
  picture_.fill(palette().color(QPalette::Base));
  const QColor ink = palette().color(QPalette::Text);
  QPainter painter(&picture_);
  painter.setFont(font());
  painter.setPen(faded(ink, 0.15F));
  painter.drawRect(rect().adjusted(0, 0, -1, -1));
  if (hasFigure()) {
    area_ = paintPlot(painter, rect(), plot_, {.legend = !plot_.metric, .yTitle = !plot_.metric},
                      renderer_, palette());
    return;
  }
  const QRect title = paintTitle(painter, rect(), displayText(plot_.title), palette());
  painter.setPen(faded(ink, 0.65F));
  painter.drawText(rect().adjusted(textMargin, title.bottom(), -textMargin, 0),
                   Qt::AlignCenter | Qt::TextWordWrap,
                   displayText(plot_.help) + "\n\n" + emptyText_);
}

bool CurveChart::event(QEvent* event) {
  switch (event->type()) {
    case QEvent::PaletteChange:
    case QEvent::FontChange:
    case QEvent::Resize:
      picture_ = {};
      break;
    case QEvent::ContextMenu:  // The pointer then leaves unseen.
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
  return Chart::event(event);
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

std::optional<CurveChart::Target> CurveChart::targetAt(QPointF position) const {
  std::optional<Target> target;
  double nearest = clickReach;
  const auto consider = [&](int arm, const CurvePoint& point) {
    if (const double away = QLineF(position, positionOf(point)).length();
        (arm >= 0 || point.choice) && away < nearest) {
      target = {arm, point};
      nearest = away;
    }
  };
  if (plot_.advised) {
    consider(-1, *plot_.advised);
  }
  for (const Curve& curve : plot_.curves) {
    for (const CurvePoint& point : curve.points) {
      consider(curve.arm, point);
    }
  }
  return target;
}

std::optional<QRectF> CurveChart::selection() const {
  if (!dragStart_ || !cursor_ || !plot_.metric) {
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
  setCursor(targetAt(*cursor_) ? Qt::PointingHandCursor : Qt::ArrowCursor);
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
  } else if (const auto target = targetAt(*cursor_); target && dragStart_) {
    if (target->point.choice) {
      Q_EMIT choiceClicked(*target->point.choice);
    } else {
      Q_EMIT pointClicked(target->arm, target->point.iteration);
    }
  }
  dragStart_.reset();
  update();
}

void CurveChart::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
  Q_EMIT resetRequested();
}

void CurveChart::wheelEvent(QWheelEvent* event) {
  if (!isOverPlot(event->position()) || !plot_.metric) {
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
