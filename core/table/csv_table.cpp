#include "core/table/csv_table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/table/cell_column.hpp"
#include "core/table/table_limits.hpp"

namespace pfqi {
namespace {

/// One for each column, and empty where it has none.
CsvFile::Cells headingsOf(const CsvFile& file) {
  CsvFile::Cells names = file.header();
  const std::vector<CsvFile::Cells>& rows = file.sample();
  const std::size_t width = rows.front().size();
  // R writes no name for its column of row numbers. Any other column without one is the last.
  const bool rowNumbers =
      !names.empty() && width == names.size() + 1 && rows.size() > 2 &&
      std::ranges::all_of(rows, [number = 0](const CsvFile::Cells& row) mutable {
        return plainNumber<int>(row.front()) == ++number;
      });
  names.insert(names.begin(), rowNumbers ? 1 : 0, "");
  const bool allAsWide =
      std::ranges::all_of(rows, [&](const CsvFile::Cells& row) { return row.size() >= width; });
  names.resize(std::max(names.size(), allAsWide || names.empty() ? width : 0));
  return names;
}

std::vector<CellColumn> columnsOf(const CsvFile& file, JobControl& control) {
  const CsvFile::Cells headings = headingsOf(file);
  const std::size_t rows = file.estimateRows(control);
  requireRoomFor(rows, headings.size());
  std::vector<CellColumn> columns;
  for (std::size_t position = 0; position < headings.size(); ++position) {
    const std::string unit = position < file.units().size() ? file.units()[position] : "";
    columns.emplace_back(Column{.unit = unit == "-" || unit == "1" ? "" : unit,
                                .position = position,
                                .heading = headings[position]},
                         file.mark(), rows + 1);
  }
  return columns;
}

}  // namespace

Table tableOf(const CsvFile& file, Calendar& calendar, JobControl& control) {
  Table table{.hasHeader = !file.header().empty(), .readings = file.readings()};
  std::vector<CellColumn> columns = columnsOf(file, control);
  const auto ragged = [&](std::size_t line, std::size_t cells) {
    return InputError(fmt::format("Line {}: the row has {}, and the table has {}.", line,
                                  counted(cells, "cell"), counted(columns.size(), "column")));
  };
  // A short row is forgiven only if no other follows: the logger was stopped as it wrote.
  std::size_t cutLine = 0;
  std::size_t cutCells = 0;
  file.forEachRow(
      [&](const CsvRow& row) {
        if (cutLine > 0 || row.cells.size() > columns.size()) {
          throw cutLine > 0 ? ragged(cutLine, cutCells) : ragged(row.line, row.written);
        }
        if (row.written < columns.size() ||
            (row.unended && columns.back().wouldSpoil(row[columns.size() - 1]))) {
          cutLine = row.line;
          cutCells = row.written;
          return;
        }
        if (table.rows() == maxTableRows) {
          throw InputError(fmt::format("it passes the limit of {}.", counted(maxTableRows, "row")));
        }
        for (std::size_t position = 0; position < columns.size(); ++position) {
          columns[position].add(row[position]);
        }
        table.lines.push_back(static_cast<std::uint32_t>(row.line));
      },
      control);
  if (table.rows() == 0) {
    throw ragged(cutLine, cutCells);
  }
  table.parts = {{.cutLine = cutLine}};
  if (cutLine > 0) {
    table.readings.push_back(
        fmt::format("The last line, line {}, is cut short, and was left out.", cutLine));
  }
  for (CellColumn& column : columns) {
    control.poll();
    std::move(column).finish(table, calendar);
  }
  return table;
}

}  // namespace pfqi
