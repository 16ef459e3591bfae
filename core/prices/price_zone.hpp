#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

// A layout only suggests a time zone. The currency market's week opens on Sunday at 17:00 in New
// York, which can confirm the suggestion or overrule it.

namespace pfqi {

/// The first bar of each week, from a file's bars. All are minutes since 1970 on its own clock.
std::vector<std::int64_t> weekOpenings(std::vector<std::int64_t> minutes);

struct PriceZone {
  std::string name;
  std::string reason;  ///< It reads on from "Times are taken as UTC".
};

/// `usual`, unless the weeks contradict it and fit another of the zones that sources use.
PriceZone zoneShownBy(std::span<const std::int64_t> openings, PriceZone usual);

}  // namespace pfqi
