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
