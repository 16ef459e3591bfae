#pragma once

#include <optional>
#include <span>

namespace pfqi {

/// A mean over runs, or over episodes.
struct Estimate {
  double mean = 0;
  std::optional<double> ci95;  ///< Half the width of the Student-t interval; needs two samples.
  int samples = 0;

  bool operator==(const Estimate&) const = default;
};

/// Requires at least one sample.
Estimate estimateMean(std::span<const double> samples);

/// The mean of first[i] - second[i], for samples taken in pairs.
Estimate estimateLead(std::span<const double> first, std::span<const double> second);

/// Whether the mean is above `bar` by more than its 95% interval, which is first widened to hold
/// for so many comparisons at once (Bonferroni). A single sample shows nothing.
bool isClearlyAbove(const Estimate& estimate, double bar, int comparisons = 1);

/// Whether Welch's t-test separates the means, at p < 0.05. A single run separates nothing.
bool differs(const Estimate& first, const Estimate& second);
/// Whether it is as high as `best`, or has runs enough to test and does not differ from it.
bool matches(const Estimate& estimate, const Estimate& best);

}  // namespace pfqi
