#include "core/prices/time_stamp.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include <cctz/civil_time.h>
#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/csv/number.hpp"
#include "core/prices/prices.hpp"

namespace pfqi {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";

/// Takes a lower-case text apart from its start.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  std::string_view take(std::string_view allowed) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_not_of(allowed));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  bool skip(std::string_view word) {
    const bool found = rest_.starts_with(word);
    rest_.remove_prefix(found ? word.size() : 0);
    return found;
  }

  [[nodiscard]] std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
};

/// Negative unless the text is a number.
int valueOf(std::string_view text) {
  return plainNumber<int>(text).value_or(-1);
}

int monthNamed(std::string_view name) {
  constexpr std::array<std::string_view, 12> months{"jan", "feb", "mar", "apr", "may", "jun",
                                                    "jul", "aug", "sep", "oct", "nov", "dec"};
  const auto* found = std::ranges::find(months, name.substr(0, 3));
  return found == months.end() ? -1 : static_cast<int>(found - months.begin()) + 1;
}

TimeStamp stampAt(cctz::civil_minute time, std::optional<int> utcOffset) {
  return {static_cast<int>(time.year()),    time.month(), time.day(), true,
          60 * time.hour() + time.minute(), utcOffset};
}

/// A Unix time from 1980 on, in seconds or a finer unit, or a spreadsheet's days since 1900.
std::optional<TimeStamp> readCount(std::string_view text) {
  const double count = readNumber(text, DecimalMark::Point).value_or(0);
  if (count > 25'000 && count < 60'000) {
    return stampAt(cctz::civil_minute(1899, 12, 30) + std::llround(count * minutesInDay), {});
  }
  for (const double perSecond : {1.0, 1e3, 1e6, 1e9}) {
    // In no unit does this range hold figures such as 201701020200 or 20170102020000.
    if (const double seconds = count / perSecond; seconds >= 3e8 && seconds < 4e9) {
      return stampAt(cctz::civil_minute(1970) + std::llround(seconds) / 60, 0);
    }
  }
  return std::nullopt;
}

/// Leaves the time, if it stands in one run of figures with the date, in `clock`.
TimeStamp readDate(Scanner& scanner, std::string_view& clock) {
  std::array<std::string_view, 3> parts;
  for (std::size_t count = 0; count < parts.size();) {
    scanner.take(" ,./-");
    const std::string_view number = scanner.take(digits);
    if (count == 0 && number.size() >= 8) {
      clock = number.substr(8);
      return {valueOf(number.substr(0, 4)), valueOf(number.substr(4, 2)),
              valueOf(number.substr(6, 2))};
    }
    if (const auto serial = count == 0 && number.size() == 5 ? readCount(number) : std::nullopt) {
      return *serial;
    }
    const std::string_view word = number.empty() ? scanner.take(letters) : number;
    if (word.empty() || scanner.rest().starts_with(':')) {
      throw InputError(count == 2 ? "has no year." : "is not a date and a time.");
    }
    const bool weekday = count == 0 && number.empty() && monthNamed(word) < 0;
    parts[count] = word;
    count += weekday ? 0 : 1;
  }

  const auto monthOf = [](std::string_view part) {
    return std::max(valueOf(part), monthNamed(part));
  };
  if (parts[0].size() == 4 && valueOf(parts[0]) > 0) {
    return {valueOf(parts[0]), monthOf(parts[1]), valueOf(parts[2])};
  }
  int year = valueOf(parts[2]);
  year += parts[2].size() == 2 ? (year < 70 ? 2000 : 1900) : 0;
  if (monthNamed(parts[1]) > 0) {
    return {year, monthNamed(parts[1]), valueOf(parts[0])};
  }
  return {year, monthOf(parts[0]), valueOf(parts[1]), monthNamed(parts[0]) > 0};
}

/// The minute of the day, or a negative number. Seconds are passed over.
int readClock(Scanner& scanner, std::string_view figures = {}) {
  figures = figures.empty() ? scanner.take(digits) : figures;
  int hour = valueOf(figures);
  int minute = 0;
  if (scanner.skip(":")) {
    minute = valueOf(scanner.take(digits));
    scanner.take("0123456789:.,");
  } else if (figures.size() == 4 || figures.size() == 6) {
    hour = valueOf(figures.substr(0, 2));
    minute = valueOf(figures.substr(2, 2));
  } else {
    return -1;
  }
  scanner.take(" ");
  if (const bool afternoon = scanner.skip("pm"); afternoon || scanner.skip("am")) {
    hour = hour >= 1 && hour <= 12 ? hour % 12 + (afternoon ? 12 : 0) : -1;
  }
  return hour >= 0 && hour < 24 && minute >= 0 && minute < 60 ? 60 * hour + minute : -1;
}

}  // namespace

TimeStamp readTimeStamp(std::string_view text) try {
  if (text.find_first_of(" :/-") == std::string_view::npos) {
    if (const auto stamp = readCount(text)) {
      return *stamp;
    }
  }
  const std::string lower = lowerCase(text);
  Scanner scanner(lower);
  std::string_view clock;
  TimeStamp stamp = readDate(scanner, clock);
  scanner.take(" ,t_");
  if (clock.empty() && scanner.rest().empty()) {
    throw InputError("has no time of day. Trading needs one-minute bars.");
  }
  stamp.minuteOfDay = readClock(scanner, clock);
  const std::string_view zone = trimmed(scanner.rest());
  stamp.utcOffset = readUtcOffset(zone);
  const bool plausible = stamp.year >= 1900 && stamp.year < 2200 && stamp.minuteOfDay >= 0 &&
                         std::min(stamp.month, stamp.day) >= 1 &&
                         std::min(stamp.month, stamp.day) <= 12 &&
                         std::max(stamp.month, stamp.day) <= 31;
  if (!plausible || (!zone.empty() && !stamp.utcOffset)) {
    throw InputError("is not a date and a time.");
  }
  return stamp;
} catch (const InputError& error) {
  throw InputError(fmt::format("{} {}", excerpt(text), error.what()));
}

bool looksLikeDate(std::string_view text) {
  if (const auto number = readNumber(text, DecimalMark::Point)) {
    return *number >= 19'000'101;  // Smaller ones are row numbers and prices.
  }
  const std::size_t figure = text.find_first_of(digits);
  return figure != std::string_view::npos && text.find_first_of(" ./-", figure) < text.find(':');
}

std::optional<int> readUtcOffset(std::string_view text) {
  const std::string lower = lowerCase(text);
  Scanner scanner(lower);
  const bool named = scanner.skip("z") || scanner.skip("utc") || scanner.skip("gmt");
  if (scanner.rest().empty()) {
    return named ? std::optional(0) : std::nullopt;
  }
  const int sign = scanner.skip("+") ? 1 : scanner.skip("-") ? -1 : 0;
  const std::string_view figures = scanner.take(digits);
  const int hours = valueOf(figures.substr(0, 2));
  const int minutes = scanner.skip(":")    ? valueOf(scanner.take(digits))
                      : figures.size() > 2 ? valueOf(figures.substr(2))
                                           : 0;
  const bool valid = sign != 0 && hours >= 0 && hours <= 14 && minutes >= 0 && minutes < 60;
  return valid && scanner.rest().empty() ? std::optional(sign * (60 * hours + minutes))
                                         : std::nullopt;
}

std::string clockText(int minute) {
  return fmt::format("{:02}:{:02}", minute / 60 % 24, minute % 60);
}

Session readSession(std::string_view text) {
  Scanner scanner(trimmed(text));
  const int first = readClock(scanner);
  scanner.take("- ");
  const int last = readClock(scanner);
  const int minutes = (last - first + minutesInDay) % minutesInDay + 1;
  if (first < 0 || last < 0 || !scanner.rest().empty() || minutes <= historyMinutes) {
    throw InputError(
        "Must be a first and a last minute, at least an hour apart, such as 01:00-21:29.");
  }
  return {first, minutes};
}

}  // namespace pfqi
