#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/table/table.hpp"

// What files of named arrays have in common.

namespace pfqi {

inline constexpr std::size_t maxArrayWidth = 256;

/// An array, with a column for each value of a row.
struct Array {
  Array() = default;
  /// Of zeros, named "s", or "s_0" and "s_1". Throws InputError past a limit.
  Array(const std::string& name, std::size_t rows, std::size_t width);

  [[nodiscard]] std::size_t rows() const {
    return columns.empty() ? 0 : columns.front().values.size();
  }
  /// An infinity counts as missing.
  void set(std::size_t row, std::size_t column, double value);

  std::vector<Column> columns;
};

/// Puts the columns at the right of the table.
void addColumns(Table& table, Array array, const std::string& role = {});
/// Gives the table so many rows, which have numbers and not lines.
void numberRows(Table& table, std::size_t rows);

/// Those of the usual length, side by side. `leftOut` names any that could not be read, each with
/// its reason. Throws InputError if none is left.
Table tableOfArrays(std::vector<Array> arrays, std::vector<std::string> leftOut);

}  // namespace pfqi
