#pragma once

#include <string>

#include "core/base/statistics.hpp"

namespace pfqi {

/// "12.5 Hz", or for whole minutes "every 4 min".
std::string frequencyText(double hertz);

/// "239.5 ± 12.1", with digits that suit the size of the numbers.
std::string estimateText(const Estimate& estimate);

}  // namespace pfqi
