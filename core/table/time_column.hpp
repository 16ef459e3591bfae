#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/table/table.hpp"
#include "core/table/table_source.hpp"
#include "core/table/time_stamp.hpp"

namespace pfqi {

/// How to read dates, and what the files so far have shown of that.
struct Calendar {
  DateOrder order = DateOrder::Auto;
  std::string zone = "auto";
  bool lackedOrder = false;  ///< Some column was finished before the order was known.
};

/// The dates of a column, which cannot be turned into seconds until all of them have been seen.
class TimeColumn {
 public:
  /// The seconds since its midnight, or empty if the cell is no date or time of day.
  std::optional<double> add(std::string_view cell, std::size_t row);
  /// Adds the dates to the column's seconds, or sets its fault.
  void finish(Column& column, Table& table, Calendar& calendar) const;

 private:
  /// Rows of one date.
  struct Day {
    std::size_t firstRow;
    TimeStamp stamp;
  };

  [[nodiscard]] std::string settleOrder(const Table& table, Calendar& calendar) const;

  std::vector<Day> days_;
  bool anyClock_ = false;
};

}  // namespace pfqi
