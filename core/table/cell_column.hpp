#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/csv/number.hpp"
#include "core/table/table.hpp"
#include "core/table/time_column.hpp"

namespace pfqi {

/// Turns a column of text into values. What most of its cells are decides its kind, so that one
/// odd cell near the top changes nothing.
class CellColumn {
 public:
  /// `column` has the heading, the position and any unit.
  CellColumn(Column column, DecimalMark mark, std::size_t expectedRows);

  /// Throws InputError for text in another encoding, and past a limit.
  void add(std::string_view cell);
  /// Whether it has held only numbers so far, and this would be the first exception.
  [[nodiscard]] bool wouldSpoil(std::string_view cell) const;
  /// Appends to the table, whose lines are known: one column, or one for each entry of a vector.
  void finish(Table& table, Calendar& calendar) &&;

 private:
  enum class Cell : std::uint8_t { Missing, Number, Time, Word };

  void push(Cell kind, double value);
  void addVector(std::string_view cell);
  bool addKnownWord(std::string_view cell);
  void addWord(std::string_view cell);
  double indexOf(std::string_view word);
  [[nodiscard]] std::size_t count(Cell kind) const { return counts_[static_cast<int>(kind)]; }
  [[nodiscard]] bool holdsFlags() const;
  [[nodiscard]] bool holdsLabels() const;
  void becomeFlags();
  void becomeWords();
  void keepOnly(Cell kind, const Table& table);
  void splitInto(Table& table);

  Column column_;  // Its values have `width_` for each row.
  DecimalMark mark_;
  std::size_t expectedRows_;
  std::size_t width_ = 1;
  std::vector<Cell> cells_;
  std::array<std::size_t, 4> counts_{};
  std::unordered_map<std::string, std::uint32_t> wordIndex_;
  TimeColumn times_;
};

}  // namespace pfqi
