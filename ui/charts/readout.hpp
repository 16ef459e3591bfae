#pragma once

#include <vector>

#include <QPointF>
#include <QRectF>

#include "ui/charts/plot.hpp"

class QPainter;
class QPalette;

namespace pfqi {

/// The values under the cursor: each curve's point that is nearest to one x.
struct Readout {
  struct Row {
    int curve = 0;  ///< A position in the plot.
    QString name;
    CurvePoint point;
    QString text;  ///< "239.5 ± 12.1", and the point's own x if that is another.
  };

  double x = 0;
  std::vector<Row> rows;
  QPointF cursor;  ///< In fractions of the axes.

  /// Keeps the `maxRows` curves nearest to the cursor.
  static Readout at(const Plot& plot, QPointF cursor, int maxRows);

  /// Marks the points in `area`, the plot's place, and lists them away from the cursor.
  void paint(QPainter& painter, const Plot& plot, const QRectF& area,
             const QPalette& palette) const;
};

}  // namespace pfqi
