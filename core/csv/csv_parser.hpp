#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

struct csv_parser;

namespace pfqi {

struct CsvRow {
  std::size_t line = 0;  ///< Where it starts, from 1.
  /// Without quotes or padding, and without the empty ones at the end of the row.
  std::span<const std::string_view> cells;
  std::size_t written = 0;  ///< Cells, with those empty ones.
  bool unended = false;     ///< The text stops in it, with no line break.

  /// Empty past the last cell.
  [[nodiscard]] std::string_view operator[](std::size_t column) const {
    return column < cells.size() ? cells[column] : std::string_view();
  }
};

/// Splits text, given piece by piece, into rows. Rows with nothing in them are left out. One
/// piece is split while the rows of the last are visited, in order but perhaps on another thread.
class CsvParser {
 public:
  /// A row is valid only during the call.
  using Visitor = std::function<void(const CsvRow&)>;

  CsvParser(char separator, Visitor visit);
  ~CsvParser();
  CsvParser(const CsvParser&) = delete;
  CsvParser& operator=(const CsvParser&) = delete;

  /// Throws InputError for an endless row.
  void feed(std::string_view text);
  /// Visits the whole rows that still wait.
  void flush();
  /// Also visits a last row that has no line break. Throws InputError if a quote is still open.
  void finish();

 private:
  struct RowEnd {
    std::size_t cells;
    int terminator;
  };

  /// On cache lines of its own, as two threads each work on one.
  struct alignas(64) Rows {
    std::string text;
    std::vector<std::size_t> cellEnds;
    std::vector<RowEnd> rowEnds;
  };

  static void addCell(void* text, std::size_t size, void* rows);
  static void addRow(int terminator, void* rows);
  void takeWholeRows();
  [[noreturn]] void refuseUnendedRow();

  std::unique_ptr<csv_parser> parser_;
  Visitor visit_;

  Rows growing_;
  Rows whole_;
  std::size_t line_ = 1;
  bool afterReturn_ = false;
};

}  // namespace pfqi
