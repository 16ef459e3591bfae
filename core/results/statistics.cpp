#include "core/results/statistics.hpp"

#include <cmath>
#include <numeric>
#include <unordered_map>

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
  estimate.runs = count;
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

}  // namespace pfqi
