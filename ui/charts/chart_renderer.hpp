#pragma once

#include <memory>

#include <QRectF>

#include "ui/charts/plot.hpp"

class QPainter;
class QPalette;

namespace pfqi {

/// Draws a plot with Qt Charts, which no other class knows of.
class ChartRenderer {
 public:
  ChartRenderer();
  ~ChartRenderer();

  /// Fills `frame`, and returns the part of it between the axes.
  QRectF render(QPainter& painter, const QRectF& frame, const Plot& plot, const QPalette& palette);

 private:
  class Canvas;
  std::unique_ptr<Canvas> chart_;
};

/// Whether it dashes a solid curve, so that those under it show.
bool hasCoincidingCurves(const Plot& plot);

}  // namespace pfqi
