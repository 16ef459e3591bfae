#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace pfqi {

/// The numbers from `low` to `high`.
struct Range {
  double low = 0;
  double high = 1;

  /// Of no numbers yet.
  static constexpr Range none() { return {INFINITY, -INFINITY}; }

  /// A NaN changes nothing.
  void add(double value) { add({value, value}); }
  void add(const Range& other) {
    low = std::min(low, other.low);
    high = std::max(high, other.high);
  }

  [[nodiscard]] bool empty() const { return low > high; }
  [[nodiscard]] bool contains(double value) const { return value >= low && value <= high; }
  [[nodiscard]] double span() const { return high - low; }
  /// Negative inside it.
  [[nodiscard]] double distanceTo(double value) const {
    return std::max(low - value, value - high);
  }

  bool operator==(const Range&) const = default;
};

inline Range rangeOf(std::span<const double> values) {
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

}  // namespace pfqi
