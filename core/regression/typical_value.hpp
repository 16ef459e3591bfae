#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

namespace pfqi {

/// The median of a few evenly spread values among `count`. Forests work in floats on differences
/// from it, which keeps the digits that matter in values like 1.7e9 + 10 i, whatever the outliers.
template <class ValueAt>
double typicalValue(std::size_t count, ValueAt valueAt) {
  std::array<double, 63> values{};
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = valueAt(count * (2 * i + 1) / (2 * values.size()));
  }
  const auto middle = values.begin() + values.size() / 2;
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

}  // namespace pfqi
