#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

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
  /// By this share of its span at each end.
  [[nodiscard]] Range widened(double share) const {
    return {low - share * span(), high + share * span()};
  }
  /// Negative inside it.
  [[nodiscard]] double distanceTo(double value) const {
    return std::max(low - value, value - high);
  }

  bool operator==(const Range&) const = default;
};

Range rangeOf(std::span<const double> values);

/// At least two, from end to end. Those between are rounded a little, to make short labels.
std::vector<double> evenlySpaced(Range range, int count);

/// The number in it that takes the fewest digits to write; of several, the nearest to its middle.
double roundestIn(Range range);

}  // namespace pfqi
