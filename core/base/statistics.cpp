#include "core/base/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>
#include <vector>

#include <boost/math/distributions/students_t.hpp>

namespace pfqi {
namespace {

/// The 97.5th percentile of Student's t. Remembered, as every point of every curve needs one.
double criticalT(int degreesOfFreedom) {
  thread_local std::unordered_map<int, double> known;
  const auto [entry, isNew] = known.try_emplace(degreesOfFreedom);
  if (isNew) {
    entry->second = quantile(boost::math::students_t(degreesOfFreedom), 0.975);
  }
  return entry->second;
}

}  // namespace

Estimate estimateMean(std::span<const double> samples) {
  Estimate estimate;
  const int count = static_cast<int>(samples.size());
  estimate.samples = count;
  estimate.mean = std::accumulate(samples.begin(), samples.end(), 0.0) / count;
  if (count > 1) {
    double squares = 0;
    for (const double sample : samples) {
      squares += (sample - estimate.mean) * (sample - estimate.mean);
    }
    estimate.ci95 = criticalT(count - 1) * std::sqrt(squares / (count - 1) / count);
  }
  return estimate;
}

Estimate estimateLead(std::span<const double> first, std::span<const double> second) {
  std::vector<double> leads(first.size());
  std::ranges::transform(first, second, leads.begin(), std::minus());
  return estimateMean(leads);
}

bool isClearlyAbove(const Estimate& estimate, double bar, int comparisons) {
  if (!estimate.ci95) {
    return false;
  }
  const int freedom = estimate.samples - 1;
  const double critical = quantile(boost::math::students_t(freedom), 1 - 0.025 / comparisons);
  return estimate.mean - bar > *estimate.ci95 * critical / criticalT(freedom);
}

bool differs(const Estimate& first, const Estimate& second) {
  if (!first.ci95 || !second.ci95) {
    return false;
  }
  const double one = *first.ci95 / criticalT(first.samples - 1);
  const double other = *second.ci95 / criticalT(second.samples - 1);
  const double error = std::hypot(one, other);
  const double gap = std::abs(first.mean - second.mean);
  if (!std::isnormal(error) || gap <= 1e-9 * std::abs(first.mean)) {
    return gap > 1e-9 * std::abs(first.mean);
  }
  // Welch and Satterthwaite's degrees of freedom.
  const double freedom = 1 / (std::pow(one / error, 4) / (first.samples - 1) +
                              std::pow(other / error, 4) / (second.samples - 1));
  return gap > error * quantile(boost::math::students_t(freedom), 0.975);
}

bool matches(const Estimate& estimate, const Estimate& best) {
  return estimate.ci95 && best.ci95 ? !differs(estimate, best) : estimate.mean >= best.mean;
}

}  // namespace pfqi
