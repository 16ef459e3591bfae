#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/base/read_control.hpp"
#include "core/csv/csv_parser.hpp"
#include "core/csv/number.hpp"

namespace pfqi {

/// A table in a UTF-8 text file, as people save them: with any common separator and decimal mark,
/// with or without a header, and perhaps under a title. Failures are InputErrors that name the line
/// but not the file.
class CsvFile {
 public:
  using Cells = std::vector<std::string>;

  /// Learns the file's form from its start.
  explicit CsvFile(std::filesystem::path path);

  /// Empty if the file has none. It may be shorter than the rows.
  [[nodiscard]] const Cells& header() const { return header_; }
  /// The first rows of data; at least one.
  [[nodiscard]] const std::vector<Cells>& sample() const { return sample_; }
  /// The lines above the data that are neither empty nor the header.
  [[nodiscard]] const std::vector<std::size_t>& titleLines() const { return titleLines_; }
  [[nodiscard]] std::size_t firstDataLine() const { return firstDataLine_; }

  /// As finiteNumber(), with this file's decimal mark.
  [[nodiscard]] double number(std::string_view text) const { return finiteNumber(text, mark_); }
  /// From a quick count of the lines; 0 if rows run over several.
  [[nodiscard]] std::size_t estimateRows(ReadControl& control) const;

  /// Visits each row of data. An InputError from `visit` gets the line put before it.
  void forEachRow(const CsvParser::Visitor& visit, ReadControl& control) const;

 private:
  std::filesystem::path path_;
  char separator_ = ',';
  DecimalMark mark_ = DecimalMark::Unknown;
  Cells header_;
  std::vector<Cells> sample_;
  std::vector<std::size_t> titleLines_;
  std::size_t firstDataLine_ = 0;
  bool linesAreRows_ = true;
};

}  // namespace pfqi
