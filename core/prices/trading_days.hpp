#pragma once

#include <cstdint>
#include <span>

#include "core/prices/prices.hpp"
#include "core/prices/session.hpp"

namespace pfqi {

struct Bar {
  std::int64_t minute = 0;  ///< Since 1970, in UTC.
  double close = 0;
};

/// Cuts bars, ascending and at least one, into sessions. A missing minute keeps the price before
/// it, and a day on which the price stands still for long is left out.
Prices cutIntoDays(std::span<const Bar> bars, Session session);

}  // namespace pfqi
