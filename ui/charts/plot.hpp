#pragma once

#include <span>
#include <vector>

#include <QString>

#include "core/results/results.hpp"
#include "ui/charts/axis.hpp"

namespace pfqi {

struct Curve {
  int arm = 0;
  QString name;
  std::vector<CurvePoint> points;  ///< Finite, by ascending iteration.
};

/// Everything that one chart shows.
struct Plot {
  Axis x;
  Axis y;
  std::vector<Curve> curves;  ///< None of them empty.
};

/// The points within `iterations`, and one more on each side for the line to run to.
std::span<const CurvePoint> pointsAcross(const Curve& curve, Range iterations);

/// The value axis on which the curves are best compared within `iterations`.
Axis fitValueAxis(Metric metric, std::span<const Curve> curves, Range iterations);

}  // namespace pfqi
