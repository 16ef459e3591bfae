#include "ui/viewer/scene_painter.hpp"

#include <algorithm>
#include <cmath>

#include <QLinearGradient>

#include "ui/theme/colors.hpp"

namespace pfqi {
namespace {

/// A picture with a shorter side than this, in pixels, is a thumbnail.
constexpr double thumbnailSide = 130;

QColor inkColor(Ink ink, bool dark, const QColor& body) {
  const auto pick = [dark](QRgb onLight, QRgb onDark) { return QColor(dark ? onDark : onLight); };
  switch (ink) {
    case Ink::Scenery:
      return pick(0xc6d8e6, 0x2c3a4f);
    case Ink::Ground:
      return pick(0xd9d6c6, 0x3b414a);
    case Ink::Structure:
      return pick(0x46505c, 0x8e99a8);
    case Ink::Highlight:
      return pick(0xf7fafc, 0xe6edf5);
    case Ink::Guide:
      return pick(0x66707c, 0xa0aab8);
    case Ink::Body:
      return body;
    case Ink::Limb:
      return mix(body, Qt::white, 0.38);
    case Ink::Force:
      return pick(0x1b222b, 0xffffff);
    case Ink::Goal:
      return pick(0x23894a, 0x55cf85);
    case Ink::Limit:
      return pick(0xd1423b, 0xf2736b);
    case Ink::Flame:
      return pick(0xf58a1f, 0xffb040);
  }
  Q_UNREACHABLE();
}

/// Draws each kind of shape. It maps points itself, so that pens and text stay in pixels.
class ShapePainter {
 public:
  ShapePainter(QPainter& painter, const QRectF& area, const Scene& scene, bool dark, QColor body)
      : painter_(painter),
        area_(area),
        centre_(0.5 * (scene.view.low + scene.view.high)),
        dark_(dark),
        thumbnail_(std::min(area.width(), area.height()) < thumbnailSide),
        body_(body) {
    const Point size = scene.view.high - scene.view.low;
    const Point filling{area.width() / size.x, area.height() / size.y};
    scale_ = scene.stretches ? filling.y : std::min(filling.x, filling.y);
    xScale_ = scene.stretches ? filling.x : scale_;
    // Spare height goes mostly to the sky.
    centre_.y += 0.2 * (area.height() / scale_ - size.y);
  }

  void operator()(const Polygon& polygon) {
    const QPolygonF points = map(polygon.points);
    setFill(polygon.paint, points.boundingRect());
    painter_.drawPolygon(points);
  }

  void operator()(const Block& block) {
    const QRectF box = QRectF(map(block.box.low), map(block.box.high)).normalized();
    setFill(block.paint, box);
    painter_.drawRoundedRect(box, block.cornerRadius * scale_, block.cornerRadius * scale_);
  }

  void operator()(const Disc& disc) {
    (*this)(Capsule{disc.centre, disc.centre, disc.radius, disc.paint});
  }

  void operator()(const Capsule& capsule) {
    const QLineF axis(map(capsule.from), map(capsule.to));
    const double radius = capsule.radius * scale_;
    const QRectF box(-radius, -radius, axis.length() + 2 * radius, 2 * radius);
    painter_.translate(axis.p1());
    painter_.rotate(-axis.angle());
    setFill(capsule.paint, box);
    painter_.drawRoundedRect(box, radius, radius);
    painter_.resetTransform();
  }

  void operator()(const Line& line) {
    QPolygonF points = map(line.points);
    const double width = line.pixels * (thumbnail_ ? 0.75 : 1);
    QPen pen(color(line.paint), width, Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin);
    if (line.stroke == Stroke::Dashed) {
      pen.setDashPattern({4, 3});
    }
    if (line.stroke == Stroke::Arrow && points.size() >= 2) {
      drawArrowHead(points, 3.4 * width, pen.color());
    }
    painter_.setPen(pen);
    painter_.drawPolyline(points);
  }

  void operator()(const Label& label) {
    QString text = QString::fromStdString(label.text);
    if (label.widest > 0) {
      text = painter_.fontMetrics().elidedText(text, Qt::ElideRight,
                                               static_cast<int>(label.widest * xScale_));
    }
    const QSizeF size = painter_.fontMetrics().size(0, text);
    const QRectF box(map(label.place) - QPointF(label.anchor.x * size.width(),
                                                (1 - label.anchor.y) * size.height()),
                     size);
    if (!thumbnail_ && area_.contains(box)) {
      painter_.setPen(color(label.paint));
      painter_.drawText(box, Qt::AlignCenter | Qt::TextDontClip, text);
    }
  }

  void operator()(const Picture& picture) {
    const QImage image = QImage::fromData(QByteArray::fromBase64(picture.png.c_str()), "PNG");
    if (image.isNull()) {
      return;
    }
    QRectF box({}, QSizeF(image.size()).scaled(area_.size(), Qt::KeepAspectRatio));
    box.moveCenter(area_.center());
    painter_.fillRect(area_, image.pixelColor(0, 0));
    // Painting it smaller would drop its thin lines.
    painter_.drawImage(box,
                       image.scaled((box.size() * painter_.device()->devicePixelRatioF()).toSize(),
                                    Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
  }

 private:
  [[nodiscard]] QPointF map(Point point) const {
    return area_.center() +
           QPointF(xScale_ * (point.x - centre_.x), scale_ * (centre_.y - point.y));
  }

  /// Leaves out the points of a long outline that lie, with both neighbours, off one side.
  [[nodiscard]] QPolygonF map(const std::vector<Point>& points) const {
    const auto side = [&](std::size_t index) {
      const double x = map(points[index]).x();
      return static_cast<int>(x > area_.right() + 8) - static_cast<int>(x < area_.left() - 8);
    };
    QPolygonF mapped;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const bool inner = i > 0 && i + 1 < points.size();
      if (!inner || std::abs(side(i - 1) + side(i) + side(i + 1)) < 3) {
        mapped.append(map(points[i]));
      }
    }
    return mapped;
  }

  [[nodiscard]] QColor color(Paint paint) const {
    QColor result = inkColor(paint.ink, dark_, body_);
    result.setAlphaF(static_cast<float>(paint.opacity));
    return result;
  }

  /// Solid bodies get an edge and a little shading, and the ground darkens with depth.
  void setFill(Paint paint, const QRectF& box) {
    const QColor base = color(paint);
    const auto shade = [&](double bottom, const QColor& above, const QColor& below) {
      QLinearGradient gradient(0, box.top(), 0, bottom);
      gradient.setStops({{0, above}, {1, below}});
      painter_.setBrush(gradient);
    };
    painter_.setPen(Qt::NoPen);
    if ((paint.ink == Ink::Body || paint.ink == Ink::Limb) && paint.opacity == 1) {
      shade(box.bottom(), mix(base, Qt::white, 0.18), base.darker(108));
      painter_.setPen(body_.darker(140));
    } else if (paint.ink == Ink::Ground) {
      shade(area_.bottom(), base, base.darker(dark_ ? 135 : 110));
    } else {
      painter_.setBrush(base);
    }
  }

  /// Draws the head on the end of the shaft, and shortens the shaft to meet it.
  void drawArrowHead(QPolygonF& shaft, double length, const QColor& fill) {
    const QPointF tip = shaft.takeLast();
    while (shaft.size() > 1 && QLineF(tip, shaft.last()).length() < length) {
      shaft.removeLast();
    }
    QLineF back(tip, shaft.last());
    back.setLength(length);
    const QPointF wing = 0.55 * QPointF(back.dy(), -back.dx());
    shaft.append(back.pointAt(0.85));
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(fill);
    painter_.drawPolygon(QPolygonF({tip, back.p2() + wing, back.p2() - wing}));
  }

  QPainter& painter_;
  QRectF area_;
  Point centre_;
  double scale_;  ///< Pixels for one of the task's units.
  double xScale_;
  bool dark_;
  bool thumbnail_;
  QColor body_;
};

}  // namespace

void paintScene(QPainter& painter, const QRectF& area, const Scene& scene, int hue,
                const QPalette& palette) {
  const bool dark = isDark(palette);
  QLinearGradient sky(area.topLeft(), area.bottomLeft());
  sky.setStops(
      {{0, QColor(dark ? 0x141b27 : 0xdcebf8)}, {0.8, QColor(dark ? 0x222d3e : 0xfafcfe)}});
  painter.fillRect(area, sky);
  painter.setRenderHint(QPainter::Antialiasing);
  if (!scene.shapes.empty()) {
    ShapePainter draw(painter, area, scene, dark, hueColor(hue, palette));
    for (const Shape& shape : scene.shapes) {
      std::visit(draw, shape);
    }
  }
}

void paintBanner(QPainter& painter, const QRectF& area, const QString& text,
                 const QPalette& palette) {
  if (text.isEmpty()) {
    return;
  }
  const bool dark = isDark(palette);
  QRectF box(QPointF(0, area.top() + 5), painter.fontMetrics().size(0, text) + QSize(18, 6));
  box.moveLeft(area.center().x() - box.width() / 2);
  painter.setPen(Qt::NoPen);
  painter.setBrush(dark ? QColor(230, 237, 245, 230) : QColor(40, 48, 60, 220));
  painter.drawRoundedRect(box, box.height() / 2, box.height() / 2);
  painter.setPen(dark ? Qt::black : Qt::white);
  painter.drawText(box, Qt::AlignCenter, text);
}

}  // namespace pfqi
