#pragma once

#include <optional>
#include <string>
#include <string_view>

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
};

/// Reads ISO 8601, dates in figures or with the month's name, 24- and 12-hour times, Unix times and
/// spreadsheet serials. Throws InputError, which says what is missing.
TimeStamp readTimeStamp(std::string_view text);
/// Whether the text is worth giving to readTimeStamp(), for a result or for its complaint.
bool looksLikeDate(std::string_view text);

/// Minutes from "Z", "+02:00", "-0500" or "UTC+2". Empty for anything else.
std::optional<int> readUtcOffset(std::string_view text);

inline constexpr int minutesInDay = 24 * 60;

/// "21:29", for minutes after any midnight.
std::string clockText(int minute);

/// The minutes of each day that are traded, both ends included. It may pass midnight.
struct Session {
  int start = 0;  ///< Minutes after midnight.
  int minutes = 0;
};

/// From "01:00-21:29". Throws InputError.
Session readSession(std::string_view text);

}  // namespace pfqi
