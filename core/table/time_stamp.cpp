#include "core/table/time_stamp.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

#include <cctz/civil_time.h>
#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/csv/number.hpp"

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

/// Any fraction of a second that comes next, after a point, a comma or a third colon.
double readFraction(Scanner& scanner) {
  if (!scanner.skip(".") && !scanner.skip(",") && !scanner.skip(":")) {
    return 0;
  }
  const std::string_view figures = scanner.take(digits).substr(0, 9);
  return std::max(valueOf(figures), 0) / std::pow(10.0, static_cast<double>(figures.size()));
}

/// The minute of the day, or a negative number.
int readClock(Scanner& scanner, double& second, std::string_view figures = {}) {
  figures = figures.empty() ? scanner.take(digits) : figures;
  int hour = valueOf(figures);
  int minute = 0;
  if (scanner.skip(":")) {
    minute = valueOf(scanner.take(digits));
    second = scanner.skip(":") ? valueOf(scanner.take(digits)) : 0;
  } else if (figures.size() == 4 || figures.size() == 6) {
    hour = valueOf(figures.substr(0, 2));
    minute = valueOf(figures.substr(2, 2));
    second = std::max(valueOf(figures.substr(4)), 0);
  } else {
    return -1;
  }
  second += readFraction(scanner);
  scanner.take(" ");
  if (const bool afternoon = scanner.skip("pm"); afternoon || scanner.skip("am")) {
    hour = hour >= 1 && hour <= 12 ? hour % 12 + (afternoon ? 12 : 0) : -1;
  }
  return hour >= 0 && hour < 24 && minute >= 0 && minute < 60 && second >= 0 && second < 61
             ? 60 * hour + minute
             : -1;
}

/// "2026-03-02 08:00:00", which most long files hold, by the shortest way.
std::optional<TimeStamp> readPlainIso(std::string_view text) {
  if (text.size() != 19 || text[4] != '-' || text[7] != '-' ||
      (text[10] != ' ' && text[10] != 'T') || text[13] != ':' || text[16] != ':') {
    return std::nullopt;
  }
  const auto pair = [&](std::size_t at) {
    const auto isDigit = [](char letter) { return letter >= '0' && letter <= '9'; };
    return isDigit(text[at]) && isDigit(text[at + 1]) ? 10 * (text[at] - '0') + (text[at + 1] - '0')
                                                      : -1;
  };
  const int hour = pair(11);
  const int minute = pair(14);
  const int second = pair(17);
  if (std::min({pair(0), pair(2), hour, minute, second}) < 0 || std::max(minute, second) > 59 ||
      hour > 23) {
    return std::nullopt;
  }
  return TimeStamp{100 * pair(0) + pair(2), pair(5), pair(8),     true,
                   60 * hour + minute,      {},      1.0 * second};
}

bool isPlausible(const TimeStamp& stamp) {
  return stamp.year >= 1900 && stamp.year < 2200 && stamp.minuteOfDay >= 0 &&
         std::min(stamp.month, stamp.day) >= 1 && std::min(stamp.month, stamp.day) <= 12 &&
         std::max(stamp.month, stamp.day) <= 31;
}

}  // namespace

TimeStamp readTimeStamp(std::string_view text) try {
  if (const auto stamp = readPlainIso(text); stamp && isPlausible(*stamp)) {
    return *stamp;
  }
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
  stamp.hasClock = !clock.empty() || !scanner.rest().empty();
  stamp.minuteOfDay = stamp.hasClock ? readClock(scanner, stamp.second, clock) : 0;
  const std::string_view zone = trimmed(scanner.rest());
  stamp.utcOffset = readUtcOffset(zone);
  if (!isPlausible(stamp) || (!zone.empty() && !stamp.utcOffset)) {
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

std::optional<double> readTimeOfDay(std::string_view text) {
  const std::string lower = lowerCase(text);
  Scanner scanner(lower);
  double second = 0;
  const int minute = readClock(scanner, second);
  return minute >= 0 && scanner.rest().empty() ? std::optional(60 * minute + second) : std::nullopt;
}

DateOrder orderShownBy(const TimeStamp& stamp) {
  if (stamp.orderKnown || std::max(stamp.month, stamp.day) <= 12) {
    return DateOrder::Auto;
  }
  return stamp.month > 12 ? DateOrder::DayFirst : DateOrder::MonthFirst;
}

std::int64_t midnightOf(TimeStamp stamp, DateOrder order) {
  if (!stamp.orderKnown && order == DateOrder::DayFirst) {
    std::swap(stamp.month, stamp.day);
  }
  const cctz::civil_second time(stamp.year, stamp.month, stamp.day);
  if (time.month() != stamp.month || time.day() != stamp.day) {
    throw InputError(fmt::format("there is no day {} of month {}.", stamp.day, stamp.month));
  }
  return time - cctz::civil_second(1970);
}

std::string dateOrderQuestion(const TimeStamp& stamp) {
  return fmt::format(
      "is the date {0}-{1:02}-{2:02} or {0}-{2:02}-{1:02}? No other row tells. "
      "Choose the Date order (--date-order).",
      stamp.year, stamp.month, stamp.day);
}

std::string dateOrderText(DateOrder order) {
  return fmt::format("Dates have the {} first.", order == DateOrder::DayFirst ? "day" : "month");
}

}  // namespace pfqi
