#pragma once

#include <map>
#include <span>

#include "core/results/figure.hpp"
#include "ui/charts/axis.hpp"

namespace pfqi {

/// How the uncertainty of a mean is shown.
enum class Spread { Runs, Bands, None };

/// Everything that one chart shows.
struct Plot : Figure {
  Axis x;
  Axis y;
  QString advisedLabel;  ///< Stands beside the advised point.
  int advisedHue = neutralHue;
  Spread spread = Spread::Bands;
  std::map<Choice, QString> choiceLabels;  ///< In a readout, these stand for the curve's name.
};

/// Which baselines a value axis makes room for.
enum class Levels { Near, All };

/// Runs for a learning curve of few, and otherwise bands.
Spread usualSpread(const Figure& figure);

/// At a few values of x, the interval of a few runs is a bar, as a band would flood the chart.
bool hasBars(const Plot& plot, const Curve& curve);

/// With axes that hold all of it.
Plot plotOf(Figure figure, Levels levels = Levels::Near);

/// The points within `across`, and one more on each side for the line to run to.
std::span<const CurvePoint> pointsAcross(std::span<const CurvePoint> points, Range across);

/// The value axis on which the curves are best compared within `across`.
Axis fitValueAxis(const Figure& figure, Range across, Levels levels = Levels::Near);

}  // namespace pfqi
