#include "ui/charts/plot.hpp"

#include <algorithm>
#include <limits>
#include <set>

#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr Range nothing{infinity, -infinity};

void include(Range& range, double value) {
  range = {std::min(range.low, value), std::max(range.high, value)};
}

/// A baseline far from the curves would flatten them, so as a rule it is only named at the edge.
Range withLevels(Range values, const Figure& figure, Levels levels) {
  const Range near{values.low - values.span() / 2, values.high + values.span() / 2};
  for (const BaselineEstimate& level : figure.levels) {
    if (levels == Levels::All || near.contains(level.earned.mean)) {
      include(values, level.earned.mean);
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

Plot plotOf(Figure figure, Levels levels) {
  std::set<double> xs;
  for (const Curve& curve : figure.curves) {
    std::ranges::transform(curve.points, std::inserter(xs, xs.end()), &CurvePoint::x);
  }
  if (figure.advised) {
    xs.insert(figure.advised->x);
  }
  Plot plot{std::move(figure)};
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

std::span<const CurvePoint> pointsAcross(const Curve& curve, Range across) {
  const auto& points = curve.points;
  const auto first = std::ranges::upper_bound(points, across.low, {}, &CurvePoint::x);
  const auto last = std::ranges::lower_bound(points, across.high, {}, &CurvePoint::x);
  return {first == points.begin() ? first : first - 1, last == points.end() ? last : last + 1};
}

Axis fitValueAxis(const Figure& figure, Range across, Levels levels) {
  Range means = nothing;
  Range lateMeans = nothing;
  Range lateBands = nothing;
  for (const Curve& curve : figure.curves) {
    const auto points = pointsAcross(curve, across);
    const double middle = figure.metric ? (points.front().x + points.back().x) / 2 : -infinity;
    for (const CurvePoint& point : points) {
      include(means, point.value.mean);
      if (point.x >= middle) {
        include(lateMeans, point.value.mean);
        include(lateBands, point.value.mean - point.value.ci95.value_or(0));
        include(lateBands, point.value.mean + point.value.ci95.value_or(0));
      }
    }
  }
  if (means == nothing) {
    return {};
  }
  if (figure.advised) {
    include(means, figure.advised->value.mean);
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
