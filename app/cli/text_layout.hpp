#pragma once

#include <string>
#include <vector>

namespace pfqi::cli {

enum class Align { Left, Right };

struct Column {
  std::string heading;
  Align align = Align::Left;
};

using Row = std::vector<std::string>;

/// A line of headings, then a line for each row. Each row has a cell for each column.
std::string tableText(const std::vector<Column>& columns, std::vector<Row> rows);

}  // namespace pfqi::cli
