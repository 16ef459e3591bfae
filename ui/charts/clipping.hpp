#pragma once

#include <QList>
#include <QPointF>

// Qt writes no clipping into SVG, so lines and bands are cut to the unit square before they are
// drawn.

namespace pfqi {

/// The parts of a line that lie within it.
QList<QList<QPointF>> clipLine(const QList<QPointF>& line);

/// The edge of a band, which follows the square's side wherever it would leave.
QList<QPointF> clipEdge(const QList<QPointF>& edge);

}  // namespace pfqi
