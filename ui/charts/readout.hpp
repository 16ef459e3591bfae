#pragma once

#include <vector>

#include <QPointF>
#include <QRectF>

#include "ui/charts/plot.hpp"

class QPainter;
class QPalette;

namespace pfqi {

/// The values under the cursor: each curve's checkpoint that is nearest to one iteration.
struct Readout {
  struct Row {
    int arm = 0;
    QString name;
    CurvePoint point;
    QString text;  ///< "239.5 ± 12.1", and the point's own iteration if that is another.
  };

  int iteration = 0;
  std::vector<Row> rows;
  QPointF cursor;  ///< In fractions of the axes.

  /// Keeps the `maxRows` curves nearest to the cursor.
  static Readout at(const Plot& plot, QPointF cursor, int maxRows);

  /// Marks the points in `area`, the plot's place, and lists them away from the cursor.
  void paint(QPainter& painter, const Plot& plot, const QRectF& area,
             const QPalette& palette) const;
};

}  // namespace pfqi
