#pragma once

#include <string>

#include "core/base/statistics.hpp"

namespace pfqi {

/// "12.5 Hz", or for whole minutes "every 4 min".
std::string frequencyText(double hertz);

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
