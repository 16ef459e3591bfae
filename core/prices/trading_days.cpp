#include "core/prices/trading_days.hpp"

#include <algorithm>
#include <utility>

#include <cctz/civil_time.h>
#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/prices/session.hpp"

namespace pfqi {
namespace {

/// A missing bar and a flat one are alike, since some sources fill closed hours with flat bars.
constexpr int longestStandstill = 120;

std::string dateText(cctz::civil_day date) {
  return fmt::format("{}-{:02}-{:02}", date.year(), date.month(), date.day());
}

/// Empty if no bar falls in the session.
std::vector<double> closesFrom(std::span<const Bar> bars, std::int64_t start, int minutes) {
  auto next = std::ranges::lower_bound(bars, start, {}, &Bar::minute);
  if (next == bars.end() || next->minute >= start + minutes) {
    return {};
  }
  // Only changes of price are ever seen, so starting from the first bar's gives nothing away.
  const bool carried = next != bars.begin() && start - (next - 1)->minute <= longestStandstill;
  double close = (carried ? next - 1 : next)->close;
  std::vector<double> closes;
  for (std::int64_t minute = start; minute < start + minutes; ++minute) {
    if (next != bars.end() && next->minute == minute) {
      close = next++->close;
    }
    closes.push_back(close);
  }
  return closes;
}

/// Empty for a day that can be traded.
std::string flawOf(std::span<const double> closes, Session session) {
  if (closes.empty()) {
    return "no bars in the session";
  }
  for (auto first = closes.begin(); first != closes.end();) {
    const auto end =
        std::find_if(first, closes.end(), [&](double close) { return close != *first; });
    if (end - first > std::min(longestStandstill, session.minutes / 2)) {
      const auto clock = [&](auto at) {
        return clockText(session.start + static_cast<int>(at - closes.begin()));
      };
      return fmt::format("no new price from {} to {}", clock(first), clock(end - 1));
    }
    first = end;
  }
  return {};
}

struct Stretch {
  cctz::civil_day first;
  cctz::civil_day last;
  std::string flaw;
};

}  // namespace

Prices cutIntoDays(std::span<const Bar> bars, Session session) {
  Prices prices;
  prices.sessionStart = session.start;
  prices.bars = bars.size();
  prices.firstClose = bars.front().close;

  std::vector<Stretch> stretches;
  std::size_t weekendDays = 0;
  bool afterGoodDay = true;
  const std::int64_t firstDay =
      (bars.front().minute - session.start - session.minutes + minutesInDay) / minutesInDay;
  for (std::int64_t day = firstDay; day * minutesInDay + session.start <= bars.back().minute;
       ++day) {
    const cctz::civil_day date = cctz::civil_day(1970) + day;
    std::vector<double> closes =
        closesFrom(bars, day * minutesInDay + session.start, session.minutes);
    std::string flaw = flawOf(closes, session);
    if (flaw.empty()) {
      prices.days.push_back({dateText(date), std::move(closes)});
      afterGoodDay = true;
    } else if (cctz::get_weekday(date) >= cctz::weekday::saturday) {
      ++weekendDays;
    } else if (!std::exchange(afterGoodDay, false) && stretches.back().flaw == flaw) {
      stretches.back().last = date;
    } else {
      stretches.push_back({date, date, std::move(flaw)});
    }
  }

  for (const auto& [first, last, flaw] : stretches) {
    prices.leftOut.push_back(fmt::format("{}{}: {}", dateText(first),
                                         first == last ? "" : " to " + dateText(last), flaw));
  }
  if (weekendDays > 0) {
    prices.leftOut.push_back(counted(weekendDays, "weekend day") + ": the market is closed");
  }
  return prices;
}

}  // namespace pfqi
