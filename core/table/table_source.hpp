#pragma once

#include <string>
#include <vector>

namespace pfqi {

enum class DateOrder { Auto, DayFirst, MonthFirst };

/// Where a table is, and how to read its times.
struct TableSource {
  std::vector<std::string> files;  ///< Or one folder.
  DateOrder dateOrder = DateOrder::Auto;
  std::string timeZone = "auto";  ///< That which a column's name gives, or else UTC.

  bool operator==(const TableSource&) const = default;
};

}  // namespace pfqi
