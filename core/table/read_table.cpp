#include "core/table/read_table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/table/csv_table.hpp"

namespace pfqi {

Table readTable(const TableSource& source, ReadControl& control) {
  Calendar calendar{source.dateOrder, source.timeZone};
  const std::string& path = source.files.at(0);
  Table table = whileReading(path, [&] { return tableOf(CsvFile(path), calendar, control); });
  table.parts = {{fileName(path), 0}};
  return table;
}

std::string placeOf(const Table& table, std::size_t row) {
  std::string place = fmt::format("line {}", table.lines[row]);
  if (table.parts.size() > 1) {
    const auto after = std::ranges::upper_bound(table.parts, row, {}, &Table::Part::firstRow);
    place += " of " + std::prev(after)->file;
  }
  return place;
}

}  // namespace pfqi
