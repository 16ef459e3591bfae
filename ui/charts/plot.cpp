#include "ui/charts/plot.hpp"

#include <algorithm>
#include <limits>
#include <set>

#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// A baseline far from the curves would flatten them, so as a rule it is only named at the edge.
Range withLevels(Range values, const Figure& figure, Levels levels) {
  const Range near{values.low - values.span() / 2, values.high + values.span() / 2};
  for (const BaselineEstimate& level : figure.levels) {
    if (levels == Levels::All || near.contains(level.earned.mean)) {
      values.add(level.earned.mean);
    }
  }
  return values;
}

Axis discreteAxis(const Figure& figure, const std::set<double>& xs) {
  const double room = figure.xLabels.empty() ? 1.15 : 1.25;  // A label with a unit is wider.
  Axis axis{{*xs.begin() / room, *xs.rbegin() * room}, Axis::Scale::Logarithmic};
  for (const double x : xs) {
    axis.marks.push_back({x, figure.xLabels.contains(x) ? displayText(figure.xLabels.at(x))
                                                        : QString::number(x, 'f', 0)});
  }
  return axis;
}

}  // namespace

Spread usualSpread(const Figure& figure) {
  const bool few = std::ranges::all_of(
      figure.curves, [](const Curve& curve) { return std::ssize(curve.runs) <= fewRuns; });
  return figure.metric && few ? Spread::Runs : Spread::Bands;
}

bool hasBars(const Plot& plot, const Curve& curve) {
  return plot.discrete && std::ranges::any_of(curve.points, [](const CurvePoint& point) {
           return point.value.ci95 && point.value.samples <= fewRuns;
         });
}

Plot plotOf(Figure figure, Levels levels) {
  std::set<double> xs;
  for (const Curve& curve : figure.curves) {
    std::ranges::transform(curve.points, std::inserter(xs, xs.end()), &CurvePoint::x);
  }
  if (figure.advised) {
    xs.insert(figure.advised->x);
  }
  Plot plot{std::move(figure)};
  plot.spread = usualSpread(plot);
  if (xs.empty()) {
    return plot;
  }
  if (plot.discrete) {
    plot.x = discreteAxis(plot, xs);
  } else {
    const double low = std::min(0.0, *xs.begin());
    plot.x = {{low, *xs.rbegin() > low ? *xs.rbegin() : low + 1}};
  }
  plot.y = fitValueAxis(plot, plot.x.range, levels);
  return plot;
}

std::span<const CurvePoint> pointsAcross(std::span<const CurvePoint> points, Range across) {
  const auto first = std::ranges::upper_bound(points, across.low, {}, &CurvePoint::x);
  const auto last = std::ranges::lower_bound(points, across.high, {}, &CurvePoint::x);
  return {first == points.begin() ? first : first - 1, last == points.end() ? last : last + 1};
}

Axis fitValueAxis(const Figure& figure, Range across, Levels levels) {
  Range means = Range::none();
  Range lateMeans = Range::none();
  Range lateBands = Range::none();
  for (const Curve& curve : figure.curves) {
    const auto points = pointsAcross(curve.points, across);
    const double middle = figure.metric ? (points.front().x + points.back().x) / 2 : -infinity;
    for (const CurvePoint& point : points) {
      means.add(point.value.mean);
      if (point.x >= middle) {
        lateMeans.add(point.value.mean);
        lateBands.add(point.value.mean - point.value.ci95.value_or(0));
        lateBands.add(point.value.mean + point.value.ci95.value_or(0));
      }
    }
  }
  if (means.empty()) {
    return {};
  }
  if (figure.advised) {
    means.add(figure.advised->value.mean);
  }
  const bool isError = figure.metric == Metric::BellmanResidual ||
                       figure.metric == Metric::ValueError || figure.metric == Metric::LargestError;
  if (isError && means.low > 0 && means.high > 10 * means.low) {
    return Axis::around(means, Axis::Scale::Logarithmic);
  }
  if (figure.metric == Metric::SelectionIndex) {
    means.low = lateMeans.low;  // The early penalties dwarf the differences that decide.
  }
  // The interval of two or three runs can be many times as wide as the curves are apart.
  const bool overRuns = figure.metric || figure.discrete;
  const double room = overRuns && means.span() > 0 ? 0.15 * means.span() : infinity;
  const Range values{std::clamp(lateBands.low, means.low - room, means.low),
                     std::clamp(lateBands.high, means.high, means.high + room)};
  return Axis::around(withLevels(values, figure, levels), Axis::Scale::Linear);
}

}  // namespace pfqi
