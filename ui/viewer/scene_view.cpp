#include "ui/viewer/scene_view.hpp"

#include <algorithm>
#include <utility>

#include <QMouseEvent>
#include <QPainterPath>

#include "ui/theme/colors.hpp"
#include "ui/theme/fonts.hpp"
#include "ui/viewer/scene_painter.hpp"

namespace pfqi {
namespace {

constexpr double cornerRadius = 6;
// In pixels.
constexpr double shortestDrag = 6;
constexpr double hardestDrag = 100;

}  // namespace

SceneView::SceneView(QWidget* parent) : QWidget(parent) {
  setAccessibleName(tr("Picture of the task"));
}

void SceneView::setScene(Scene scene) {
  scene_ = std::move(scene);
  update();
}

void SceneView::setHue(int hue) {
  hue_ = hue;
  update();
}

void SceneView::setBanner(const QString& text) {
  banner_ = text;
  setAccessibleDescription(text);
  update();
}

void SceneView::setPushable(bool pushable) {
  pushable_ = pushable;
  setCursor(pushable ? Qt::OpenHandCursor : Qt::ArrowCursor);
  setToolTip(pushable ? tr("Drag and let go to push it, in every pane (or Shift and an arrow key).")
                      : QString());
}

void SceneView::mousePressEvent(QMouseEvent* event) {
  if (pushable_ && event->button() == Qt::LeftButton) {
    drag_ = QLineF(event->position(), event->position());
  }
}

void SceneView::mouseMoveEvent(QMouseEvent* event) {
  if (drag_) {
    drag_->setP2(event->position());
    if (drag_->length() > hardestDrag) {
      drag_->setLength(hardestDrag);
    }
    update();
  }
}

void SceneView::mouseReleaseEvent(QMouseEvent* event) {
  mouseMoveEvent(event);
  if (const auto drag = std::exchange(drag_, {}); drag && drag->length() >= shortestDrag) {
    Q_EMIT pushed({drag->dx() / hardestDrag, -drag->dy() / hardestDrag});
  }
}

void SceneView::paintEvent(QPaintEvent* /*event*/) {
  const QRectF area = rect();
  QPainter painter(this);
  painter.setFont(captionFont(font()));
  paintScene(painter, area, scene_, hue_, palette());
  paintBanner(painter, area, banner_, palette());

  if (drag_ && drag_->length() >= shortestDrag) {
    painter.setPen(QPen(palette().color(QPalette::WindowText), 3, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(*drag_);
    for (const int turn : {-150, 150}) {
      painter.drawLine(QLineF::fromPolar(10, drag_->angle() + turn).translated(drag_->p2()));
    }
  }

  // Covering the corners is cheaper and smoother than clipping to a rounded frame.
  QPainterPath frame;
  frame.addRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), cornerRadius, cornerRadius);
  QPainterPath corners = frame;
  corners.addRect(area);
  const QColor window = palette().color(QPalette::Window);
  painter.fillPath(corners, window);
  painter.strokePath(frame, mix(window, palette().color(QPalette::WindowText), 0.18));
}

}  // namespace pfqi
