#pragma once

#include <vector>

#include <QString>

#include "core/base/range.hpp"

namespace pfqi {

struct Tick {
  double value = 0;
  QString label;

  bool operator==(const Tick&) const = default;
};

/// Maps values to a chart's side, and chooses round ticks for them.
struct Axis {
  enum class Scale { Linear, Logarithmic };

  Range range;  ///< low < high, and positive on a logarithmic scale.
  Scale scale = Scale::Linear;
  std::vector<Tick> marks;  ///< If there are any, the only ticks that it may have, ascending.

  /// Holds `values`, even a single one, with room around them. Its ends are round, so it changes
  /// in steps as a curve grows.
  static Axis around(Range values, Scale scale);

  /// 0 at the low end and 1 at the high end; minus infinity where a logarithm does not exist.
  [[nodiscard]] double fraction(double value) const;
  [[nodiscard]] double value(double fraction) const;
  /// Two to eight of them, or a dozen marks at most, with labels that all differ.
  [[nodiscard]] std::vector<Tick> ticks() const;

  bool operator==(const Axis&) const = default;
};

}  // namespace pfqi
