#include "ui/charts/clipping.hpp"

#include <algorithm>

namespace pfqi {
namespace {

/// Adds a point wherever the line crosses a side of the square, or that side's continuation.
QList<QPointF> withCrossings(const QList<QPointF>& line) {
  QList<QPointF> points = line.mid(0, 1);
  for (qsizetype index = 1; index < line.size(); ++index) {
    const QPointF from = line[index - 1];
    const QPointF way = line[index] - from;
    QList<double> shares;
    for (const double side : {0, 1}) {
      for (const double share : {(side - from.x()) / way.x(), (side - from.y()) / way.y()}) {
        if (share > 0 && share < 1) {
          shares << share;
        }
      }
    }
    std::ranges::sort(shares);
    for (const double share : shares) {
      points << from + share * way;
    }
    points << line[index];
  }
  return points;
}

QPointF nearestInside(QPointF point) {
  return {std::clamp(point.x(), 0.0, 1.0), std::clamp(point.y(), 0.0, 1.0)};
}

}  // namespace

QList<QList<QPointF>> clipLine(const QList<QPointF>& line) {
  QList<QList<QPointF>> parts;
  bool wasInside = false;
  for (const QPointF point : withCrossings(line)) {
    const bool inside = (nearestInside(point) - point).manhattanLength() < 1e-9;
    if (inside && !wasInside) {
      parts.emplace_back();
    }
    if (inside) {
      parts.back() << nearestInside(point);
    }
    wasInside = inside;
  }
  return parts;
}

QList<QPointF> clipEdge(const QList<QPointF>& edge) {
  QList<QPointF> points = withCrossings(edge);
  std::ranges::transform(points, points.begin(), nearestInside);
  return points;
}

}  // namespace pfqi
