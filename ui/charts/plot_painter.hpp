#pragma once

#include <QPainter>

#include "ui/charts/chart_renderer.hpp"

namespace pfqi {

/// What stands around a plot's axes, besides the title of x.
struct Trimmings {
  bool title = true;
  bool legend = false;
  bool yTitle = false;
};

/// Paints a plot that has curves, in the painter's font, and returns the area between its axes.
QRectF paintPlot(QPainter& painter, QRect frame, const Plot& plot, Trimmings trimmings,
                 ChartRenderer& renderer, const QPalette& palette);

/// Under one legend and with no titles, as a paper gives a figure its own caption: in a row if the
/// size is wide, and otherwise two by two.
void paintOnPaper(QPainter& painter, QSize size, std::vector<Plot> plots, bool dashes);

/// In bold, at the top left. Returns the place that it takes.
QRect paintTitle(QPainter& painter, const QRect& frame, const QString& title,
                 const QPalette& palette);

/// Reading upwards, along the left of `side`, and smaller if it must be.
void paintUpright(QPainter& painter, const QRectF& side, const QString& text);

}  // namespace pfqi
