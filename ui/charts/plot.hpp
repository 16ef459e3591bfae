#pragma once

#include <span>

#include "core/results/figure.hpp"
#include "ui/charts/axis.hpp"

namespace pfqi {

/// Everything that one chart shows.
struct Plot : Figure {
  Axis x;
  Axis y;
};

/// With axes that hold all of it.
Plot plotOf(Figure figure);

/// The points within `across`, and one more on each side for the line to run to.
std::span<const CurvePoint> pointsAcross(const Curve& curve, Range across);

/// The value axis on which the curves are best compared within `across`.
Axis fitValueAxis(const Figure& figure, Range across);

}  // namespace pfqi
