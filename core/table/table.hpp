#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pfqi {

/// One value for each row of a table. A cell that holds a vector gives a column for each entry.
struct Column {
  enum class Kind {
    Numbers,  ///< Flags too, as 0 and 1.
    Words,    ///< Each value is a position in `words`.
    Times,    ///< Dates or times of day, in seconds: since 1970 in UTC, or since midnight.
  };

  std::string name;  ///< Empty if it has none. The entries of a vector "s" are "s_0", "s_1".
  std::string unit;  ///< From a row of units, or a sign such as % in the cells.
  Kind kind = Kind::Numbers;
  std::vector<double> values;  ///< NaN where a cell is missing.
  /// A column of flags that were written as two words keeps them too: those for 0 and 1.
  std::vector<std::string> words;
  /// The column of the file that it comes from: its position from 0, and its name there.
  std::size_t position = 0;
  std::string heading;
  /// If not empty, why it cannot be used, which matters only if it is wanted: a cell that is
  /// neither a value nor a mark for a missing one, with its line, or dates whose order is
  /// unsettled.
  std::string fault;
  /// If the file's layout fixes it, the name of its role: "state", "action", "reward" and so on.
  std::string role;
};

/// What any file of rows comes to, whatever its format.
struct Table {
  /// The rows from one file.
  struct Part {
    std::string file;  ///< Its name, without the folder.
    std::size_t firstRow = 0;
    std::size_t cutLine = 0;  ///< Its last line, if that was cut short and gave no row.
  };

  std::vector<Column> columns;
  std::vector<std::uint32_t> lines;  ///< For each row, its line or row in its file, from 1.
  std::vector<Part> parts;           ///< At least one.
  bool hasHeader = true;
  /// How the files were understood, and any line that gave no row, in sentences.
  std::vector<std::string> readings;
  std::string rowName = "line";  ///< Or "row", in a file of arrays.

  [[nodiscard]] std::size_t rows() const { return lines.size(); }
};

}  // namespace pfqi
