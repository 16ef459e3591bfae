#pragma once

#include <string>

#include "core/base/statistics.hpp"

namespace pfqi {

/// "12.5 Hz", or if a base step lasts a second or more, "every 4 min". The base step alone chooses
/// the unit, so that all of an experiment's rates have the same. Requires a step above 0.
std::string rateText(double stepSeconds, int persistence);

struct TimeUnit {
  std::string name;  ///< "seconds"
  double seconds = 1;
};

/// The one that suits times of about this length.
TimeUnit timeUnitOf(double seconds);

/// "0.5 seconds", "100 minutes"
std::string timeText(double seconds);

/// "239.5 ± 12.1", with digits that suit the size of the numbers.
std::string estimateText(const Estimate& estimate);

}  // namespace pfqi
