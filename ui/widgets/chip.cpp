#include "ui/widgets/chip.hpp"

#include <algorithm>

#include <QPainter>

#include "ui/theme/colors.hpp"
#include "ui/theme/fonts.hpp"
#include "ui/widgets/shades.hpp"

namespace pfqi {
namespace {

constexpr int padding = 4;
constexpr int markWidth = 16;

QPolygonF star(QPointF centre, double radius) {
  QPolygonF corners;
  for (int corner = 0; corner < 10; ++corner) {
    const double length = corner % 2 == 0 ? radius : 0.45 * radius;
    corners << centre + QLineF::fromPolar(length, 90 + 36 * corner).p2();
  }
  return corners;
}

}  // namespace

Chip::Chip(const QString& text, QWidget* parent) : QAbstractButton(parent) {
  setText(text);
  setCheckable(true);
  setFocusPolicy(Qt::TabFocus);
  setAttribute(Qt::WA_Hover);
  setCursor(Qt::PointingHandCursor);
}

void Chip::setCaption(const QString& caption) {
  caption_ = caption;
  updateGeometry();
  update();
}

void Chip::setDash(int dash) {
  dash_ = dash;
  setHue(-1);
}

void Chip::setHue(int hue) {
  hue_ = hue;
  updateGeometry();
}

void Chip::setStarred(bool starred) {
  if (std::exchange(starred_, starred) != starred) {
    update();
  }
}

QSize Chip::sizeHint() const {
  QSize size = fontMetrics().size(Qt::TextSingleLine, text());
  if (!caption_.isEmpty()) {
    const QFontMetrics small(captionFont(font()));
    size.setWidth(std::max(size.width(), small.horizontalAdvance(caption_)));
    size.rheight() += small.height();
  }
  return size + QSize(2 * padding + (hue_ ? markWidth + padding : 0), 2 * padding);
}

void Chip::paintMark(QPainter& painter, const QColor& color) const {
  const QPointF centre(padding + markWidth / 2.0, height() / 2.0);
  painter.setPen(QPen(color, 1.2));
  painter.setBrush(isChecked() ? QBrush(color) : Qt::NoBrush);
  if (dash_) {
    painter.setPen(curvePen(-1, *dash_, palette()));
    painter.drawLine(QLineF(padding, centre.y(), padding + markWidth, centre.y()));
  } else if (starred_) {
    painter.drawPolygon(star(centre, 6.5));
  } else {
    painter.drawEllipse(centre, 4, 4);
  }
}

void Chip::paintEvent(QPaintEvent* /*event*/) {
  const QColor ink = palette().color(QPalette::WindowText);
  const QColor accent =
      hue_ ? hueColor(*hue_, palette()) : palette().color(QPalette::Active, QPalette::Highlight);
  const bool outlined = hue_ ? starred_ : isChecked();
  const QColor rest = isChecked() ? palette().color(QPalette::Base) : Qt::transparent;

  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(hasFocus() ? QPen(ink, 1, Qt::DashLine)
                            : QPen(outlined || underMouse() ? accent : faded(ink, 0.22F)));
  painter.setBrush(outlined ? faded(accent, 0.22F) : rest);
  painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);

  QRect area = rect().adjusted(padding, padding, -padding, -padding);
  if (hue_) {
    paintMark(painter, accent);
    area.setLeft(padding + markWidth);
  }
  painter.setPen(isChecked() ? ink : faded(ink, 0.6F));
  painter.drawText(area, Qt::AlignHCenter | Qt::AlignTop, text());
  painter.setFont(captionFont(font()));
  painter.drawText(area, Qt::AlignHCenter | Qt::AlignBottom, caption_);
}

}  // namespace pfqi
