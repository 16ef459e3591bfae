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

  /// Empty past the last cell.
  [[nodiscard]] std::string_view operator[](std::size_t column) const {
    return column < cells.size() ? cells[column] : std::string_view();
  }
};

/// Splits text, given piece by piece, into rows. Rows with nothing in them are left out.
class CsvParser {
 public:
  /// A row is valid only during the call.
  using Visitor = std::function<void(const CsvRow&)>;

  CsvParser(char separator, Visitor visit);
  ~CsvParser();
  CsvParser(const CsvParser&) = delete;
  CsvParser& operator=(const CsvParser&) = delete;

  /// Both throw InputError for a quote that is never closed.
  void feed(std::string_view text);
  void finish();

 private:
  struct RowEnd {
    std::size_t cells;
    int terminator;
  };

  static void addCell(void* text, std::size_t size, void* self);
  static void addRow(int terminator, void* self);
  void visitRows();
  [[noreturn]] void refuseUnendedRow() const;

  std::unique_ptr<csv_parser> parser_;
  Visitor visit_;

  // libcsv calls back through C, which no exception may cross, so rows wait here.
  std::string text_;
  std::vector<std::size_t> cellEnds_;
  std::vector<RowEnd> rowEnds_;

  std::size_t line_ = 1;
  bool afterReturn_ = false;
};

}  // namespace pfqi
