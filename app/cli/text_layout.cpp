#include "app/cli/text_layout.hpp"

#include <algorithm>

namespace pfqi::cli {
namespace {

/// In characters: "±" is two bytes of UTF-8.
std::size_t widthOf(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

std::string tableText(const std::vector<Column>& columns, std::vector<Row> rows) {
  Row& headings = *rows.emplace(rows.begin());
  for (const Column& column : columns) {
    headings.push_back(column.heading);
  }

  std::vector<std::string> lines(rows.size());
  for (std::size_t column = 0; column < columns.size(); ++column) {
    std::size_t width = 0;
    for (const Row& row : rows) {
      width = std::max(width, widthOf(row[column]));
    }
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const std::string& cell = rows[row][column];
      const std::string padding(width - widthOf(cell), ' ');
      lines[row] += (columns[column].align == Align::Left ? cell + padding : padding + cell) + "  ";
    }
  }

  std::string text;
  for (const std::string& line : lines) {
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

}  // namespace pfqi::cli
