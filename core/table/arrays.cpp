#include "core/table/arrays.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/csv/text_stream.hpp"
#include "core/table/table_limits.hpp"

namespace pfqi {
namespace {

/// The length of the most arrays, or of the longer ones in a tie. Single values are settings.
std::size_t usualLength(const std::vector<Array>& arrays) {
  std::map<std::size_t, std::size_t> counts;
  for (const Array& array : arrays) {
    counts[array.rows()] += array.rows() > 1 ? 1 : 0;
  }
  const auto found = std::ranges::max_element(
      counts, {}, [](const auto& entry) { return std::pair(entry.second, entry.first); });
  // Of two lengths one apart, the longer has the state after the last step.
  return counts.contains(found->first - 1) && found->first > 2 ? found->first - 1 : found->first;
}

}  // namespace

Array::Array(const std::string& name, std::size_t rows, std::size_t width) {
  requireRoomFor(rows, width);
  requireUtf8(name);
  for (std::size_t entry = 0; entry < width; ++entry) {
    columns.push_back({.name = width == 1 ? name : fmt::format("{}_{}", name, entry),
                       .values = std::vector<double>(rows),
                       .heading = name});
  }
}

void Array::set(std::size_t row, std::size_t column, double value) {
  columns[column].values[row] = std::isfinite(value) ? value : std::nan("");
}

void addColumns(Table& table, Array array, const std::string& role) {
  requireRoomFor(array.rows(), table.columns.size() + array.columns.size());
  for (Column& column : array.columns) {
    if (!table.columns.empty()) {
      const Column& before = table.columns.back();
      column.position = before.position + (before.heading == column.heading ? 0 : 1);
    }
    column.role = role;
    table.columns.push_back(std::move(column));
  }
}

void numberRows(Table& table, std::size_t rows) {
  table.rowName = "row";
  table.lines.resize(rows);
  std::iota(table.lines.begin(), table.lines.end(), 1);
}

Table tableOfArrays(std::vector<Array> arrays, std::vector<std::string> leftOut) {
  std::erase_if(arrays, [](const Array& array) { return array.rows() == 0; });
  if (arrays.empty()) {
    throw InputError("It holds no array of numbers." +
                     (leftOut.empty() ? "" : " It has only " + listed(leftOut, 5) + '.'));
  }
  const std::size_t usual = usualLength(arrays);
  Table table;
  std::vector<std::string> longer;
  for (Array& array : arrays) {
    const std::string name = excerpt(array.columns.front().heading);
    if (array.rows() == usual + 1) {
      longer.push_back(name);
    } else if (array.rows() != usual) {
      leftOut.push_back(fmt::format("{} ({}, not {})", name, counted(array.rows(), "row"), usual));
      continue;
    }
    addColumns(table, std::move(array));
  }
  numberRows(table, longer.empty() ? usual : usual + 1);
  for (Column& column : table.columns) {
    column.values.resize(table.rows(), std::nan(""));
  }
  if (!longer.empty()) {
    table.readings.push_back(fmt::format(
        "One row longer than the rest, and lined up at the first: {}.", listed(longer, 10)));
  }
  if (!leftOut.empty()) {
    table.readings.push_back(fmt::format("Left out: {}.", listed(leftOut, 10)));
  }
  return table;
}

}  // namespace pfqi
