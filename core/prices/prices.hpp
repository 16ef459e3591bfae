#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace pfqi {

/// A session's first minutes only fill the history that the first state holds.
inline constexpr int historyMinutes = 60;

struct TradingDay {
  std::string date;            ///< "2017-01-03"
  std::vector<double> closes;  ///< One for each minute of the session.
};

/// Days to trade, in order and all of one length.
struct Prices {
  int sessionStart = 0;  ///< Minutes after midnight.
  std::vector<TradingDay> days;

  std::size_t bars = 0;
  double firstClose = 0;
  /// How the files were understood, and each stretch of days that was left out, in sentences.
  std::vector<std::string> readings;
  std::vector<std::string> leftOut;

  /// The last 20 days, or the last third of fewer than 64.
  [[nodiscard]] std::span<const TradingDay> scoredDays() const {
    return std::span(days).last(days.size() >= 64 ? 20 : (days.size() + 1) / 3);
  }
  /// Those before the scored days.
  [[nodiscard]] std::span<const TradingDay> trainingDays() const {
    return std::span(days).first(days.size() - scoredDays().size());
  }
};

/// "Training on 109 days, 2017-01-03 to 2017-06-02; scoring on ...", or why that is not possible.
std::string splitText(const Prices& prices);
/// All that was understood of the files, in lines.
std::string summaryText(const Prices& prices);

}  // namespace pfqi
