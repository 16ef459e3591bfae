#include "core/table/read_table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/table/folder.hpp"
#include "core/table/formats.hpp"
#include "core/table/join_tables.hpp"
#include "core/table/table_limits.hpp"

namespace pfqi {
namespace {

FolderContents filesOf(const TableSource& source) {
  FolderContents all;
  for (const std::string& path : source.files) {
    std::error_code error;
    const FolderContents some = std::filesystem::is_directory(path, error)
                                    ? whileReading(path, [&] { return contentsOf(path); })
                                    : FolderContents{{path}, {}};
    all.files.insert(all.files.end(), some.files.begin(), some.files.end());
    all.others.insert(all.others.end(), some.others.begin(), some.others.end());
  }
  if (all.files.empty()) {
    throw InputError("No file was given.");
  }
  return all;
}

std::vector<Table> readEach(const std::vector<std::string>& files, Calendar& calendar,
                            JobControl& control) {
  std::vector<Table> tables;
  std::size_t rows = 0;
  for (const std::string& path : files) {
    Table table = whileReading(path, [&] { return readFile(path, calendar, control); });
    table.parts.resize(1);
    table.parts.front().file = fileName(path);
    rows += table.rows();
    if (rows > maxTableRows) {
      throw InputError(fmt::format("With \"{}\", the files pass the limit of {}.", path,
                                   counted(maxTableRows, "row")));
    }
    requireRoomFor(rows, table.columns.size());
    tables.push_back(std::move(table));
  }
  return tables;
}

}  // namespace

Table readTable(const TableSource& source, JobControl& control) {
  const FolderContents contents = filesOf(source);
  Calendar calendar{source.dateOrder, source.timeZone};
  std::vector<Table> tables = readEach(contents.files, calendar, control);
  // A later date has shown how the earlier ones were meant.
  if (calendar.lackedOrder && calendar.order != DateOrder::Auto) {
    tables.clear();
    tables = readEach(contents.files, calendar, control);
  }
  Table table = joinTables(std::move(tables));
  if (!contents.others.empty()) {
    table.readings.push_back(
        fmt::format("Passed over in the folder: {}.", listed(contents.others, 5)));
  }
  return table;
}

std::string placeOf(const Table& table, std::size_t row) {
  std::string place = fmt::format("{} {}", table.rowName, table.lines[row]);
  if (table.parts.size() > 1) {
    const auto after = std::ranges::upper_bound(table.parts, row, {}, &Table::Part::firstRow);
    place += " of " + std::prev(after)->file;
  }
  return place;
}

}  // namespace pfqi
