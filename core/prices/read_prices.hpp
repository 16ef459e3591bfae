#pragma once

#include <string_view>

#include "core/base/job_control.hpp"
#include "core/prices/price_source.hpp"
#include "core/prices/prices.hpp"

namespace pfqi {

/// Reads the files, which may come in any order and overlap. Throws
/// InputError with the file, the line and the cause.
Prices readPrices(const PriceSource& source, JobControl& control);

/// Throws InputError unless the text is "auto", an offset or the name of a time zone.
void requireTimeZone(std::string_view text);

}  // namespace pfqi
