#include "core/table/time_column.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <tuple>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/table/time_zone.hpp"

namespace pfqi {
namespace {

auto dateOf(const TimeStamp& stamp) {
  return std::tuple(stamp.year, stamp.month, stamp.day, stamp.orderKnown, stamp.utcOffset);
}

/// Turns a zone's clock readings into UTC, in the order in which they were written.
class LocalClock {
 public:
  explicit LocalClock(std::string_view zone) : zone_(zoneNamed(zone)) {}

  double toUtc(double local) {
    const auto minute = static_cast<std::int64_t>(std::floor(local / 60));
    if (minute != minute_) {
      const auto found = zone_.lookup(cctz::civil_minute(1970) + minute);
      // In autumn an hour comes twice, and the second time the clock has just gone back.
      setBack_ =
          found.kind == cctz::time_zone::civil_lookup::REPEATED && (setBack_ || minute < minute_);
      shift_ = (setBack_ ? found.post : found.pre).time_since_epoch().count() - 60 * minute;
      minute_ = minute;
    }
    return local + static_cast<double>(shift_);
  }

 private:
  cctz::time_zone zone_;
  std::int64_t minute_ = INT32_MIN;
  std::int64_t shift_ = 0;
  bool setBack_ = false;
};

}  // namespace

std::optional<double> TimeColumn::add(std::string_view cell, std::size_t row) try {
  if (cell.find(':') <= 2) {
    return days_.empty() ? readTimeOfDay(cell) : std::nullopt;
  }
  if (cell.size() < 6 || cell.find_first_of("0123456789") == std::string_view::npos) {
    return std::nullopt;
  }
  const TimeStamp stamp = readTimeStamp(cell);
  if (days_.empty() || dateOf(days_.back().stamp) != dateOf(stamp)) {
    days_.push_back({row, stamp});
  }
  anyClock_ = anyClock_ || stamp.hasClock;
  return 60 * stamp.minuteOfDay + stamp.second;
} catch (const InputError&) {
  return std::nullopt;
}

/// Returns the question, if it stays open and matters.
std::string TimeColumn::settleOrder(const Table& table, Calendar& calendar) const {
  for (const Day& day : days_) {
    calendar.order = calendar.order == DateOrder::Auto ? orderShownBy(day.stamp) : calendar.order;
  }
  const auto open = std::ranges::find_if(days_, [](const Day& day) {
    return !day.stamp.orderKnown && day.stamp.month != day.stamp.day;
  });
  if (calendar.order != DateOrder::Auto || open == days_.end()) {
    return {};
  }
  calendar.lackedOrder = true;
  // Within one day, the times between the rows are the same either way.
  return days_.size() == 1 ? std::string()
                           : fmt::format("Line {}: {}", table.lines[open->firstRow],
                                         dateOrderQuestion(open->stamp));
}

void TimeColumn::finish(Column& column, Table& table, Calendar& calendar) const {
  column.kind = Column::Kind::Times;
  const std::string question = settleOrder(table, calendar);
  column.fault = column.fault.empty() ? question : column.fault;
  const std::string zone =
      calendar.zone == "auto" ? zoneInHeading(column.heading).value_or("UTC") : calendar.zone;
  LocalClock clock(zone);
  // A date alone stays at midnight in UTC, so that a time of day can be added to it.
  const bool local = anyClock_ && zone != "UTC";
  for (std::size_t index = 0; index < days_.size(); ++index) {
    const auto& [first, stamp] = days_[index];
    const std::size_t end = index + 1 < days_.size() ? days_[index + 1].firstRow : table.rows();
    double midnight = std::nan("");
    try {
      midnight = static_cast<double>(midnightOf(stamp, calendar.order));
    } catch (const InputError& error) {
      if (column.fault.empty()) {
        column.fault = fmt::format("Line {}: {}", table.lines[first], error.what());
      }
    }
    for (double& value : std::span(column.values).subspan(first, end - first)) {
      value += midnight - 60 * stamp.utcOffset.value_or(0);
      value = local && !stamp.utcOffset && !std::isnan(value) ? clock.toUtc(value) : value;
    }
  }
  if (!days_.empty() && !days_.front().stamp.orderKnown && calendar.order != DateOrder::Auto) {
    table.readings.push_back(dateOrderText(calendar.order));
  }
  if (local && !days_.front().stamp.utcOffset) {
    table.readings.push_back(fmt::format("Times are taken as {}.", zone));
  }
}

}  // namespace pfqi
