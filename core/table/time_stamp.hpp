#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/table/table_source.hpp"

namespace pfqi {

/// A date and a time of day, as a file wrote them.
struct TimeStamp {
  int year = 0;
  /// Where `orderKnown` is false, as in 01/02/2017, these are just the first and second numbers.
  int month = 0;
  int day = 0;
  bool orderKnown = true;
  int minuteOfDay = 0;
  std::optional<int> utcOffset;  ///< In minutes, if the stamp has one.
  double second = 0;
  bool hasClock = true;  ///< False for a date alone.
};

/// Reads ISO 8601, dates in figures or with the month's name, 24- and 12-hour times, Unix times and
/// spreadsheet serials. Throws InputError, which says what is missing.
TimeStamp readTimeStamp(std::string_view text);
/// Whether the text is worth giving to readTimeStamp(), for a result or for its complaint.
bool looksLikeDate(std::string_view text);

/// Minutes from "Z", "+02:00", "-0500" or "UTC+2". Empty for anything else.
std::optional<int> readUtcOffset(std::string_view text);

inline constexpr int minutesInDay = 24 * 60;

/// Seconds since midnight, from "21:29", "9:29:30.5 pm" or "2129". Empty for anything else.
std::optional<double> readTimeOfDay(std::string_view text);

/// Auto unless this date can be read in only one order.
DateOrder orderShownBy(const TimeStamp& stamp);
/// The seconds from 1970 to the start of its day, on its own clock. Throws InputError if there is
/// no such day.
std::int64_t midnightOf(TimeStamp stamp, DateOrder order);
/// "is the date 2017-01-02 or 2017-02-01? ..."
std::string dateOrderQuestion(const TimeStamp& stamp);
/// "Dates have the day first."
std::string dateOrderText(DateOrder order);

}  // namespace pfqi
