#include "core/log/clock.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/log/column_names.hpp"

namespace pfqi {
namespace {

constexpr double secondsInDay = 86'400;

struct TimeUnit {
  std::string_view spellings;  // The first is its name.
  double seconds;
};

/// A spreadsheet counts days since 1900, so whole seconds come as odd fractions.
bool isDaySerial(auto first, auto end) {
  const auto second = std::find_if(first, end, [&](double x) { return x != *first; });
  if (second == end || *first < 25'569 || *first > 73'050) {  // 1970 and 2100.
    return false;
  }
  const double rise = std::abs(*second - *first);
  const auto isWhole = [](double x) { return x > 0.5 && std::abs(x - std::round(x)) < 0.01; };
  return rise < 1 && isWhole(rise * secondsInDay) && !isWhole(rise * 1000);
}

TimeUnit unitOf(const Column& column) {
  const std::string plain = plainName(column.name + ' ' + column.unit);
  const std::vector<std::string_view> said = words(plain, " ");
  for (const TimeUnit& unit : {TimeUnit{"seconds s sec secs", 1},
                               {"milliseconds ms msec millis", 1e-3},
                               {"microseconds us µs usec micros", 1e-6},
                               {"nanoseconds ns nanos", 1e-9},
                               {"minutes min mins minute", 60},
                               {"hours h hr hrs hour", 3600},
                               {"days d day", secondsInDay}}) {
    if (std::ranges::find_first_of(said, words(unit.spellings, " ")) != said.end()) {
      return unit;
    }
  }
  // Times since 1970 tell their unit by their size.
  const auto first = std::ranges::find_if(column.values, [](double x) { return x > 0; });
  const double size = first == column.values.end() ? 0 : *first;
  if (isDaySerial(first, column.values.end())) {
    return {"days", secondsInDay};
  }
  if (size > 1e17) {
    return {"nanoseconds", 1e-9};
  }
  if (size > 1e14) {
    return {"microseconds", 1e-6};
  }
  return size > 1e11 ? TimeUnit{"milliseconds", 1e-3} : TimeUnit{"seconds", 1};
}

void carryOverMidnight(std::vector<double>& seconds) {
  double before = NAN;
  for (double& time : seconds) {
    if (!std::isnan(time)) {
      time += std::isnan(before) ? 0 : std::round((before - time) / secondsInDay) * secondsInDay;
      before = time;
    }
  }
}

}  // namespace

void readClock(Sheet& sheet) {
  const std::vector<std::size_t> clocks = sheet.columnsOf(Role::Time);
  if (clocks.empty()) {
    return;
  }
  sheet.seconds.assign(sheet.rows(), 0);
  for (const std::size_t index : clocks) {
    const Column& column = *sheet.columns[index];
    const bool isStamps = column.kind == Column::Kind::Times;
    const TimeUnit unit = isStamps ? TimeUnit{"", 1} : unitOf(column);
    for (std::size_t row = 0; row < sheet.rows(); ++row) {
      sheet.seconds[row] += unit.seconds * column.values[row];
    }
    if (!isStamps) {
      sheet.note(fmt::format("{} is taken as the time in {}.", sheet.quoted(index),
                             words(unit.spellings, " ").front()));
    } else if (clocks.size() == 1 &&
               std::ranges::none_of(column.values, [](double x) { return x >= secondsInDay; })) {
      carryOverMidnight(sheet.seconds);
    }
  }
}

double quantileOf(std::vector<double> values, double share) {
  if (values.empty()) {
    return 0;
  }
  const auto at =
      values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), at, values.end());
  return *at;
}

std::vector<double> risesOf(const Sheet& sheet, const std::vector<double>& clock) {
  std::vector<double> rises;
  rises.reserve(clock.size());
  for (std::size_t row = 0; row + 1 < clock.size(); ++row) {
    if (sheet.goesOn(row) && clock[row + 1] > clock[row]) {
      rises.push_back(clock[row + 1] - clock[row]);
    }
  }
  return rises;
}

double roundedStep(double seconds) {
  const int figures = seconds < 1000 ? 4 : 6;
  return plainNumber<double>(fmt::format("{:.{}g}", seconds, figures)).value_or(seconds);
}

std::vector<Obstacle::Answer> resamplingAnswers(const Sheet& sheet) {
  const std::vector<double> rises = risesOf(sheet, sheet.seconds);
  std::vector<Obstacle::Answer> answers;
  double offered = 0;
  for (const double share : {0.5, 0.9}) {
    const double step = roundedStep(quantileOf(rises, share));
    if (step > offered && step < 1e9 && sheet.source.resample == 0) {
      answers.push_back(
          {fmt::format("Resample every {} s", step), {{"resample", fmt::to_string(step)}}});
      offered = 1.5 * step;
    }
  }
  return answers;
}

}  // namespace pfqi
