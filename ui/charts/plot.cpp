#include "ui/charts/plot.hpp"

#include <algorithm>
#include <limits>

namespace pfqi {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr Range nothing{infinity, -infinity};

void include(Range& range, double value) {
  range = {std::min(range.low, value), std::max(range.high, value)};
}

}  // namespace

std::span<const CurvePoint> pointsAcross(const Curve& curve, Range iterations) {
  const auto& points = curve.points;
  const auto first = std::ranges::upper_bound(points, iterations.low, {}, &CurvePoint::iteration);
  const auto last = std::ranges::lower_bound(points, iterations.high, {}, &CurvePoint::iteration);
  return {first == points.begin() ? first : first - 1, last == points.end() ? last : last + 1};
}

Axis fitValueAxis(Metric metric, std::span<const Curve> curves, Range iterations) {
  Range means = nothing;
  Range lateMeans = nothing;
  Range lateBands = nothing;
  for (const Curve& curve : curves) {
    const auto points = pointsAcross(curve, iterations);
    const double middle = (points.front().iteration + points.back().iteration) / 2.0;
    for (const auto& [iteration, value] : points) {
      include(means, value.mean);
      if (iteration >= middle) {
        include(lateMeans, value.mean);
        include(lateBands, value.mean - value.ci95.value_or(0));
        include(lateBands, value.mean + value.ci95.value_or(0));
      }
    }
  }
  if (means == nothing) {
    return {};
  }
  if (metric == Metric::BellmanResidual && means.low > 0 && means.high > 10 * means.low) {
    return Axis::around(means, Axis::Scale::Logarithmic);
  }
  if (metric == Metric::SelectionIndex) {
    means.low = lateMeans.low;  // The early penalties dwarf the differences that decide.
  }
  // The interval of two or three runs can be many times as wide as the curves are apart.
  const double room = means.span() > 0 ? 0.15 * means.span() : infinity;
  return Axis::around({std::clamp(lateBands.low, means.low - room, means.low),
                       std::clamp(lateBands.high, means.high, means.high + room)},
                      Axis::Scale::Linear);
}

}  // namespace pfqi
