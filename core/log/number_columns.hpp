#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/csv/csv_file.hpp"
#include "core/log/roles.hpp"

namespace pfqi {

/// A table's first rows, with no roles yet.
LogPreview previewOf(const CsvFile& file);

/// Throws InputError for a ragged row.
void requireFit(const CsvRow& row, const LogPreview& table);

/// Reads some columns of each row as one list of numbers. A cell may hold a vector: "[0.1 -0.2]".
class NumberColumns {
 public:
  /// The file must outlive it. The first row tells how many numbers each cell has.
  NumberColumns(const CsvFile& file, const LogPreview& table, std::span<const std::size_t> columns);

  /// One for each number.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  /// Valid until the next call. Throws InputError, which names the column.
  std::span<const double> read(const CsvRow& row);

 private:
  struct Column {
    std::size_t position;
    std::size_t size;
    std::string name;
  };

  void append(std::string_view cell);

  const CsvFile& file_;
  std::vector<Column> columns_;
  std::vector<std::string> names_;
  std::vector<double> values_;
};

/// Whether a cell is a number or a vector of them.
bool isNumeric(std::string_view cell);

}  // namespace pfqi
