#include "core/prices/session.hpp"

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/prices/prices.hpp"

namespace pfqi {

std::string clockText(int minute) {
  return fmt::format("{:02}:{:02}", minute / 60 % 24, minute % 60);
}

Session readSession(std::string_view text) {
  const std::vector<std::string_view> ends = words(text, "- \t");
  const auto minuteOf = [&](std::size_t end) {
    const auto seconds = ends.size() == 2 ? readTimeOfDay(ends[end]) : std::nullopt;
    return seconds ? static_cast<int>(*seconds / 60) : -1;
  };
  const int first = minuteOf(0);
  const int last = minuteOf(1);
  const int minutes = (last - first + minutesInDay) % minutesInDay + 1;
  if (first < 0 || last < 0 || minutes <= historyMinutes) {
    throw InputError(
        "Must be a first and a last minute, at least an hour apart, such as 01:00-21:29.");
  }
  return {first, minutes};
}

}  // namespace pfqi
