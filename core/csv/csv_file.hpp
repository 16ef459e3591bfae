#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/base/job_control.hpp"
#include "core/csv/csv_parser.hpp"
#include "core/csv/number.hpp"

namespace pfqi {

/// A table in a text file, as people save them: with any common separator and decimal mark,
/// with or without a header, and perhaps under a title. Failures are InputErrors that name the line
/// but not the file.
class CsvFile {
 public:
  using Cells = std::vector<std::string>;

  /// Learns the file's form from its start.
  explicit CsvFile(std::filesystem::path path);
  /// Of UTF-8 text with tabs and decimal points, in place of a file.
  static CsvFile ofText(std::string text);

  /// Empty if the file has none. It may be shorter than the rows.
  [[nodiscard]] const Cells& header() const { return header_; }
  /// From a row below the header, or empty.
  [[nodiscard]] const Cells& units() const { return units_; }
  /// The first rows of data; at least one.
  [[nodiscard]] const std::vector<Cells>& sample() const { return sample_; }
  /// The lines above the data that are neither empty nor the header.
  [[nodiscard]] const std::vector<std::size_t>& titleLines() const { return titleLines_; }
  [[nodiscard]] std::size_t firstDataLine() const { return firstDataLine_; }
  /// Which lines were not taken as data, in sentences.
  [[nodiscard]] std::vector<std::string> readings() const;
  [[nodiscard]] DecimalMark mark() const { return mark_; }

  /// As finiteNumber(), with this file's decimal mark.
  [[nodiscard]] double number(std::string_view text) const { return finiteNumber(text, mark_); }
  /// From a quick count of the lines; 0 if rows run over several.
  [[nodiscard]] std::size_t estimateRows(JobControl& control) const;

  /// Visits each row of data. An InputError from `visit` gets the line put before it,
  /// unless it starts with one.
  void forEachRow(const CsvParser::Visitor& visit, JobControl& control) const;

 private:
  class Pieces;

  CsvFile() = default;
  void learnForm();

  std::filesystem::path path_;
  std::optional<std::string> text_;
  bool quotedLines_ = false;  // As a spreadsheet saves a file that it had failed to split.
  char separator_ = ',';
  DecimalMark mark_ = DecimalMark::Unknown;
  Cells header_;
  Cells units_;
  std::size_t unitsLine_ = 0;
  std::vector<Cells> sample_;
  std::vector<std::size_t> titleLines_;
  std::size_t firstDataLine_ = 0;
  bool linesAreRows_ = true;
};

}  // namespace pfqi
