#include "core/log/sheet_views.hpp"

#include <algorithm>
#include <cmath>

#include <cctz/time_zone.h>
#include <fmt/format.h>

#include "core/base/range.hpp"

namespace pfqi {
namespace {

constexpr std::size_t previewRows = 20;
constexpr std::size_t mostBuckets = 1000;

std::string cellText(const Column& column, std::size_t row) {
  const double value = row < column.values.size() ? column.values[row] : NAN;
  if (std::isnan(value)) {
    return {};
  }
  if (column.kind == Column::Kind::Words) {
    return column.words[static_cast<std::size_t>(value)];
  }
  if (column.kind == Column::Kind::Times && std::abs(value) < 1e12) {
    const cctz::time_point<std::chrono::milliseconds> time(
        std::chrono::milliseconds(std::llround(1000 * value)));
    return cctz::format(value >= 0 && value < 86'400 ? "%H:%M:%E*S" : "%Y-%m-%d %H:%M:%E*S", time,
                        cctz::utc_time_zone());
  }
  return fmt::format("{:.{}g}", value, value == std::floor(value) ? 15 : 7);
}

std::size_t bucketOf(std::size_t row, std::size_t rows) {
  return row * std::min(rows, mostBuckets) / rows;
}

Signals::Series seriesOf(std::string name, Role role, std::span<const double> values) {
  const std::size_t rows = values.size();
  const std::size_t buckets = std::min(rows, mostBuckets);
  Signals::Series series{std::move(name), role};
  const auto firstRowOf = [&](std::size_t bucket) {
    return (bucket * rows + buckets - 1) / buckets;
  };
  for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
    const Range range = rangeOf(values.first(firstRowOf(bucket + 1)).subspan(firstRowOf(bucket)));
    series.lows.push_back(range.empty() ? NAN : range.low);
    series.highs.push_back(range.empty() ? NAN : range.high);
  }
  return series;
}

void mark(std::vector<std::size_t>& buckets, std::size_t bucket) {
  if (buckets.empty() || buckets.back() != bucket) {
    buckets.push_back(bucket);
  }
}

}  // namespace

LogPreview previewOf(const Sheet& sheet) {
  LogPreview preview = sheet.preview;
  for (std::size_t row = 0; row < std::min(sheet.rows(), previewRows); ++row) {
    std::vector<std::string>& cells = preview.rows.emplace_back();
    for (std::size_t column = 0; column < preview.names.size(); ++column) {
      cells.push_back(cellText(*sheet.columns[column], row));
    }
  }
  return preview;
}

Signals signalsOf(const Sheet& sheet) {
  Signals signals{sheet.rows(), sheet.stepSeconds};
  for (std::size_t index = 0; index < sheet.preview.roles.size(); ++index) {
    sheet.control.poll();
    const Column& column = *sheet.columns[index];
    const Role role = sheet.preview.roles[index];
    const bool isNumbers = column.kind == Column::Kind::Numbers && role <= Role::State;
    if (!column.values.empty() && (isNumbers || role == Role::TakenAction)) {
      signals.series.push_back(seriesOf(sheet.preview.nameOf(index), role, column.values));
      signals.series.back().words = column.words;
    }
  }
  if (!sheet.rewards.empty()) {
    signals.series.push_back(seriesOf("reward", Role::Reward, sheet.rewards));
  }
  for (std::size_t row = 0; row < sheet.rows(); ++row) {
    if (row > 0 && !sheet.goesOn(row - 1)) {
      mark(signals.cuts, bucketOf(row, sheet.rows()));
    }
    if (sheet.skipped[row]) {
      mark(signals.skipped, bucketOf(row, sheet.rows()));
    }
  }
  return signals;
}

}  // namespace pfqi
