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

/// Whether Welch's t-test separates the means, at p < 0.05. A single run separates nothing.
bool differs(const Estimate& first, const Estimate& second);
/// Whether it is as high as `best`, or has runs enough to test and does not differ from it.
bool matches(const Estimate& estimate, const Estimate& best);

}  // namespace pfqi
