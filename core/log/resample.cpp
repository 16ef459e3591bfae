#include "core/log/resample.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/base/memory.hpp"
#include "core/base/text.hpp"
#include "core/log/clock.hpp"

namespace pfqi {
namespace {

struct Grid {
  std::vector<RowIndex> latest;  // For each time, the last row up to it.
  std::vector<double> seconds;
  std::vector<std::pair<std::size_t, RowEnd>> ends;
};

/// The longest silence that is still taken for a plant with nothing new to say.
double longestSilence(const Sheet& sheet) {
  const std::vector<double> rises = risesOf(sheet, sheet.seconds);
  const double longer = quantileOf(rises, 0.95);
  const bool isEven = longer < 1.75 * quantileOf(rises, 0.5) && rises.size() >= 20;
  return std::max((isEven ? 3 : 10) * longer, 2 * sheet.source.resample);
}

void addStretch(Grid& grid, const Sheet& sheet, RowIndex first, RowIndex last, RowEnd end) {
  const double step = sheet.source.resample;
  const double slack = step / 1000;
  const double start = sheet.seconds[first];
  const double steps = std::floor((sheet.seconds[last] - start + slack) / step);
  if (!(steps + static_cast<double>(grid.latest.size()) < maxTransitions)) {
    throw LogRefusal({fmt::format("A row every {} s passes the limit of {}.", step,
                                  counted(maxTransitions, "row")),
                      {},
                      "resample"});
  }
  RowIndex row = first;
  for (int i = 0; i <= static_cast<int>(steps); ++i) {
    const double time = start + i * step;
    while (row < last && sheet.seconds[row + 1] <= time + slack) {
      ++row;
    }
    grid.latest.push_back(row);
    grid.seconds.push_back(time);
  }
  grid.ends.emplace_back(grid.latest.size() - 1, end);
}

/// An empty cell is a fault in a column that is nearly full, and in any other means no change.
std::vector<double> filled(const Sheet& sheet, std::size_t column) {
  std::vector<double> values = sheet.values(column);
  const bool isTag = column < sheet.written.size();
  const auto empty = std::ranges::count_if(values, [](double x) { return std::isnan(x); });
  if (isTag || 10 * empty > std::ssize(values)) {
    for (std::size_t row = 1; row < values.size(); ++row) {
      if (std::isnan(values[row]) && sheet.goesOn(row - 1) &&
          !(isTag && sheet.written[column][row])) {
        values[row] = values[row - 1];
      }
    }
  }
  return values;
}

}  // namespace

void resample(Sheet& sheet) {
  if (sheet.seconds.empty() || sheet.has(Role::Next) ||
      std::ranges::any_of(sheet.seconds, [](double x) { return std::isnan(x); })) {
    throw LogRefusal({"Resampling needs a time in every row, and no next states.",
                      {{"Take the rows as they are", {{"resample", "0"}}}},
                      "resample"});
  }
  const double silence = longestSilence(sheet);
  Grid grid;
  std::vector<RowIndex> gaps;
  for (RowIndex first = 0, row = 0; row < sheet.rows(); ++row) {
    const bool isGap = sheet.goesOn(row) && sheet.seconds[row + 1] - sheet.seconds[row] > silence;
    if (isGap) {
      gaps.push_back(row + 1);
    }
    if (isGap || !sheet.goesOn(row)) {
      addStretch(grid, sheet, first, row, isGap ? RowEnd::Truncated : sheet.ends[row]);
      first = row + 1;
    }
  }
  sheet.note(fmt::format("Resampled from {} to {}, each with the latest values.",
                         counted(sheet.rows(), "row"), fmt::group_digits(grid.latest.size())));
  if (!gaps.empty()) {
    sheet.note(fmt::format("The times have {} of over {} s, before {}. Each ends an episode.",
                           counted(gaps.size(), "gap"), roundedStep(silence),
                           sheet.placesOf(gaps)));
  }
  requireMemory(sizeof(double) * grid.latest.size() * (sheet.columns.size() + 2), "Resampling it");
  for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
    const Role role = sheet.preview.roles[column];
    if (role != Role::Terminated && role != Role::Truncated) {
      sheet.setValues(column, filled(sheet, column));
    }
  }
  sheet.keep(grid.latest);
  sheet.written.clear();
  sheet.seconds = std::move(grid.seconds);
  for (const auto& [row, end] : grid.ends) {
    sheet.endAt(row, end);
  }
}

}  // namespace pfqi
