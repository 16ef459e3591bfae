#include "core/prices/price_zone.hpp"

#include <algorithm>

#include "core/table/time_stamp.hpp"
#include "core/table/time_zone.hpp"

namespace pfqi {
namespace {

cctz::civil_minute civil(std::int64_t minute) {
  return cctz::civil_minute(1970) + minute;
}

bool fits(std::span<const std::int64_t> openings, const std::string& name) {
  const cctz::time_zone zone = zoneNamed(name);
  const cctz::time_zone newYork = zoneNamed("America/New_York");
  const auto onTime = std::ranges::count_if(openings, [&](std::int64_t minute) {
    const cctz::civil_second time = cctz::convert(zone.lookup(civil(minute)).pre, newYork);
    return cctz::get_weekday(cctz::civil_day(time)) == cctz::weekday::sunday && time.hour() == 17 &&
           time.minute() <= 15;
  });
  return 2 * onTime > std::ssize(openings);
}

}  // namespace

std::vector<std::int64_t> weekOpenings(std::vector<std::int64_t> minutes) {
  std::ranges::sort(minutes);
  std::vector<std::int64_t> openings;
  for (std::size_t bar = 1; bar < minutes.size(); ++bar) {
    // The market rests for 48 hours.
    if (const std::int64_t hours = (minutes[bar] - minutes[bar - 1]) / 60;
        hours >= 46 && hours <= 50) {
      openings.push_back(minutes[bar]);
    }
  }
  // A file that starts on a Sunday, and is too short for a weekend, starts with its week.
  if (cctz::get_weekday(cctz::civil_day(civil(minutes.front()))) == cctz::weekday::sunday &&
      (minutes.back() - minutes.front()) / minutesInDay < 6) {
    openings.push_back(minutes.front());
  }
  return openings;
}

PriceZone zoneShownBy(std::span<const std::int64_t> openings, PriceZone usual) {
  if (openings.empty() || fits(openings, usual.name)) {
    return usual;
  }
  for (const char* name : {"UTC", "America/New_York", "Europe/Athens", "Europe/Brussels"}) {
    if (fits(openings, name)) {
      return {name, ", since the week then opens on Sunday at 17:00 in New York"};
    }
  }
  usual.reason +=
      ", but the week then does not open as that of currencies does: check the Time zone";
  return usual;
}

}  // namespace pfqi
