#include "core/base/range.hpp"

#include <array>
#include <limits>
#include <numeric>

#include <fmt/core.h>

#include "core/base/text.hpp"

namespace pfqi {

Range rangeOf(std::span<const double> values) {
  std::array<Range, 4> lanes;  // So that no comparison waits for the one before.
  lanes.fill(Range::none());
  for (; values.size() >= lanes.size(); values = values.subspan(lanes.size())) {
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
      lanes[lane].add(values[lane]);
    }
  }
  Range all = Range::none();
  for (const Range& lane : lanes) {
    all.add(lane);
  }
  for (const double value : values) {
    all.add(value);
  }
  return all;
}

std::vector<double> evenlySpaced(Range range, int count) {
  const auto [low, high] = range;
  const double width = high / (count - 1) - low / (count - 1);
  const double unit = std::pow(10.0, std::floor(std::log10(width)) - 3);
  std::vector<double> levels{low};
  for (int level = 1; level + 1 < count; ++level) {
    const double rounded = std::round((low + level * width) / unit) * unit;
    levels.push_back(std::isfinite(rounded)
                         ? plainNumber<double>(fmt::format("{:.15g}", rounded)).value_or(low)
                         : low);
  }
  levels.push_back(high);
  return levels;
}

double roundestIn(Range range) {
  if (range.contains(0)) {
    return 0;
  }
  const double middle = std::midpoint(range.low, range.high);
  for (int digits = 1; digits < std::numeric_limits<double>::max_digits10; ++digits) {
    const double rounded =
        plainNumber<double>(fmt::format("{:.{}g}", middle, digits)).value_or(middle);
    if (range.contains(rounded)) {
      return rounded;
    }
  }
  return middle;
}

}  // namespace pfqi
