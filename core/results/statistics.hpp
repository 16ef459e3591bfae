#pragma once

#include <optional>
#include <span>

namespace pfqi {

/// A mean over runs.
struct Estimate {
  double mean = 0;
  std::optional<double> ci95;  ///< Half the width of the Student-t interval; needs two runs.
  int runs = 0;
};

/// Requires at least one sample.
Estimate estimateMean(std::span<const double> samples);

}  // namespace pfqi
