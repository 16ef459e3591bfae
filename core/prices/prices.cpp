#include "core/prices/prices.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"

namespace pfqi {
namespace {

std::string daysText(std::span<const TradingDay> days) {
  return days.size() == 1 ? days.front().date
                          : fmt::format("{}, {} to {}", counted(days.size(), "day"),
                                        days.front().date, days.back().date);
}

}  // namespace

std::string splitText(const Prices& prices) {
  if (prices.scoredDays().empty()) {
    return fmt::format(
        "The prices fill the session on {}, and trading needs two: one to train on and one to "
        "score. Add prices, or change the session or the time zone.",
        counted(prices.days.size(), "day"));
  }
  return fmt::format("Training on {}; scoring on {}.", daysText(prices.trainingDays()),
                     daysText(prices.scoredDays()));
}

std::string summaryText(const Prices& prices) {
  std::string text = fmt::format("{}. {} used.\n{}\n", counted(prices.bars, "one-minute bar"),
                                 counted(prices.days.size(), "day"), splitText(prices));
  for (const std::string& reading : prices.readings) {
    text += reading + '\n';
  }
  text += prices.leftOut.empty() ? "No day was left out.\n" : "Left out:\n";
  for (const std::string& days : prices.leftOut) {
    text += "  " + days + '\n';
  }
  return text;
}

}  // namespace pfqi
