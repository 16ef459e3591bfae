#include "core/log/number_columns.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"

namespace pfqi {
namespace {

/// "(2.5)" is not one, but a negative number.
bool isVector(std::string_view cell) {
  const bool negative = cell.starts_with('(') && cell.find(',') == std::string_view::npos &&
                        readNumber(cell, DecimalMark::Point);
  return cell.ends_with(']') || (cell.ends_with(')') && !negative);
}

/// From a list, a tuple, or what NumPy and PyTorch print: "array([1., 2.], dtype=float32)".
std::vector<std::string_view> entriesOf(std::string_view cell) {
  std::vector<std::string_view> entries = words(cell, "[](),; \t\r\n");
  std::erase_if(entries, [](std::string_view entry) {
    return entry == "array" || entry == "tensor" || entry.starts_with("np.") ||
           entry.starts_with("dtype=");
  });
  return entries;
}

}  // namespace

LogPreview previewOf(const CsvFile& file) {
  LogPreview table{file.header(), file.sample()};
  const std::size_t width = table.rows.front().size();
  // R writes no name for its column of row numbers. Any other column without one is the last.
  const bool rowNumbers =
      !table.names.empty() && width == table.names.size() + 1 && table.rows.size() > 2 &&
      std::ranges::all_of(table.rows, [number = 0](const CsvFile::Cells& row) mutable {
        return plainNumber<int>(row.front()) == ++number;
      });
  table.names.insert(table.names.begin(), rowNumbers ? 1 : 0, "");
  const bool allAsWide = std::ranges::all_of(
      table.rows, [&](const CsvFile::Cells& row) { return row.size() >= width; });
  table.names.resize(std::max(table.names.size(), allAsWide || table.names.empty() ? width : 0));
  return table;
}

void requireFit(const CsvRow& row, const LogPreview& table) {
  const std::size_t columns = table.names.size();
  if (row.written < columns || row.cells.size() > columns) {
    throw InputError(fmt::format("the row has {}, and the table has {}.",
                                 counted(row.written, "cell"), counted(columns, "column")));
  }
}

NumberColumns::NumberColumns(const CsvFile& file, const LogPreview& table,
                             std::span<const std::size_t> columns)
    : file_(file) {
  const CsvFile::Cells& first = table.rows.front();
  for (const std::size_t column : columns) {
    const bool vector = column < first.size() && isVector(first[column]);
    const std::size_t size = vector ? std::max<std::size_t>(entriesOf(first[column]).size(), 1) : 1;
    columns_.push_back({column, size, table.nameOf(column)});
    for (std::size_t entry = 0; entry < size; ++entry) {
      names_.push_back(size == 1 ? table.nameOf(column)
                                 : fmt::format("{}_{}", table.nameOf(column), entry));
    }
  }
}

std::span<const double> NumberColumns::read(const CsvRow& row) {
  values_.clear();
  for (const Column& column : columns_) {
    try {
      const std::size_t before = values_.size();
      append(row[column.position]);
      if (const std::size_t size = values_.size() - before; size != column.size) {
        throw InputError(fmt::format("has {}, where the first row has {}.", counted(size, "number"),
                                     column.size));
      }
    } catch (const InputError& error) {
      throw InputError(fmt::format("{} {}", excerpt(column.name), error.what()));
    }
  }
  return values_;
}

void NumberColumns::append(std::string_view cell) {
  if (!isVector(cell)) {
    const std::optional<bool> flag =
        cell.size() > 1 && cell[0] > '9' ? readFlag(cell) : std::nullopt;
    values_.push_back(flag ? (*flag ? 1 : 0) : file_.number(cell));
    return;
  }
  for (const std::string_view entry : entriesOf(cell)) {
    values_.push_back(finiteNumber(entry, DecimalMark::Point));
  }
}

bool isNumeric(std::string_view cell) {
  const auto isNumber = [](std::string_view text) {
    return readNumber(text, DecimalMark::Point).has_value();
  };
  if (!isVector(cell)) {
    return isNumber(cell);
  }
  const std::vector<std::string_view> entries = entriesOf(cell);
  return !entries.empty() && std::ranges::all_of(entries, isNumber);
}

}  // namespace pfqi
