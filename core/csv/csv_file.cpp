#include "core/csv/csv_file.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <map>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"

namespace pfqi {
namespace {

constexpr std::size_t pieceBytes = std::size_t{1} << 18;
constexpr std::size_t sampleRows = 200;

/// A file's text, piece by piece.
class Pieces {
 public:
  explicit Pieces(const std::filesystem::path& path) {
    std::error_code error;
    size_ = std::filesystem::file_size(path, error);
    if (error) {
      throw InputError(error.message() + '.');
    }
    file_.open(path, std::ios::binary);
  }

  /// Valid until the next call.
  std::string_view next() {
    file_.read(buffer_.data(), std::ssize(buffer_));
    if (!file_ && !file_.eof()) {
      throw InputError(std::generic_category().message(errno) + '.');
    }
    std::string_view piece(buffer_.data(), file_.gcount());
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    const bool marked =
        std::exchange(read_, read_ + piece.size()) == 0 && piece.starts_with(byteOrderMark);
    return piece.substr(marked ? byteOrderMark.size() : 0);
  }

  [[nodiscard]] bool ended() const { return file_.eof(); }
  [[nodiscard]] double fraction() const {
    return static_cast<double>(read_) / static_cast<double>(size_);
  }

 private:
  std::ifstream file_;
  std::string buffer_ = std::string(pieceBytes, '\0');
  std::uintmax_t size_ = 0;
  std::uintmax_t read_ = 0;
};

struct SampledRow {
  std::size_t line;
  CsvFile::Cells cells;

  [[nodiscard]] std::size_t filled() const { return cells.size() - std::ranges::count(cells, ""); }
  [[nodiscard]] bool hasNumber() const {
    return std::ranges::any_of(cells, [](std::string_view cell) {
      return (cell.find_first_of("0123456789") != std::string_view::npos &&
              cell.find_first_of("[(") == 0) ||
             cell.starts_with("array(") || cell.starts_with("tensor(") ||
             readNumber(cell, DecimalMark::Point);
    });
  }
};

/// The start of a file, as one separator splits it.
struct Reading {
  Reading(std::string_view text, bool whole, char tried) : separator(tried) {
    CsvParser parser(separator, [&](const CsvRow& row) {
      if (rows.size() < sampleRows) {
        rows.push_back({row.line, {row.cells.begin(), row.cells.end()}});
      }
    });
    parser.feed(text);
    parser.feed(whole ? "\n" : "");
    parser.flush();

    std::map<std::size_t, std::size_t> rowsByWidth;
    for (const SampledRow& row : rows) {
      if (const std::size_t count = ++rowsByWidth[row.filled()]; count >= rowsByWidth[width]) {
        width = row.filled();
      }
    }
  }

  /// Leaves room for a few cells that are empty or have no name.
  [[nodiscard]] bool isFull(const SampledRow& row) const { return 3 * row.filled() >= 2 * width; }
  [[nodiscard]] bool splits() const { return width > 1; }

  char separator;
  std::vector<SampledRow> rows;
  std::size_t width = 0;  // The filled cells of a typical row.
};

Reading bestReading(std::string_view text, bool whole) {
  // Commas come last, as they also occur in numbers.
  for (const char separator : {'\t', ';', '|'}) {
    if (Reading reading(text, whole, separator); reading.splits()) {
      return reading;
    }
  }
  return {text, whole, ','};
}

DecimalMark findDecimalMark(std::span<const CsvFile::Cells> rows, char separator) {
  bool anyPoint = false;
  bool anyComma = false;
  for (const CsvFile::Cells& cells : rows) {
    for (const std::string& cell : cells) {
      if (const DecimalMark mark = markShownBy(cell); mark != DecimalMark::Unknown) {
        return mark;
      }
      const bool number = readNumber(cell, DecimalMark::Point).has_value();
      anyPoint = anyPoint || (number && cell.find('.') != std::string::npos);
      anyComma = anyComma || (number && cell.find(',') != std::string::npos);
    }
  }
  // Spreadsheets turn to semicolons because their numbers have commas.
  return separator == ';' && anyComma && !anyPoint ? DecimalMark::Comma : DecimalMark::Unknown;
}

}  // namespace

CsvFile::CsvFile(std::filesystem::path path) : path_(std::move(path)) {
  Pieces pieces(path_);
  const std::string_view start = pieces.next();
  if (start.find('\0') != std::string_view::npos) {
    throw InputError("It is not UTF-8 text. From a spreadsheet, save it as \"CSV UTF-8\".");
  }
  Reading reading = bestReading(start, pieces.ended());
  separator_ = reading.separator;

  std::vector<SampledRow>& rows = reading.rows;
  auto data = std::ranges::find_if(
      rows, [&](const SampledRow& row) { return reading.isFull(row) && row.hasNumber(); });
  if (data == rows.end()) {
    throw InputError("It holds no table of numbers, with commas, semicolons or tabs between them.");
  }
  const auto header = std::max_element(
      rows.begin(), data,
      [](const SampledRow& a, const SampledRow& b) { return a.filled() < b.filled(); });
  if (header != data && reading.isFull(*header)) {
    header_ = header->cells;
    // Below the header, a flawed row is data too, for its reader to refuse.
    data = std::find_if(header + 1, data, [](const SampledRow& row) {
      return row.hasNumber() || row.cells.front().find_first_of("0123456789") == 0;
    });
  }
  for (auto row = rows.begin(); row != data; ++row) {
    if (row->cells != header_) {
      titleLines_.push_back(row->line);
    }
  }
  firstDataLine_ = data->line;
  for (; data != rows.end(); ++data) {
    if (data->cells != header_) {
      linesAreRows_ =
          linesAreRows_ && std::ranges::none_of(data->cells, [](const std::string& cell) {
            return cell.find('\n') != std::string::npos;
          });
      sample_.push_back(std::move(data->cells));
    }
  }
  mark_ = findDecimalMark(sample_, separator_);
}

std::size_t CsvFile::estimateRows(ReadControl& control) const {
  std::size_t lines = 0;
  for (Pieces pieces(path_); linesAreRows_ && !pieces.ended(); control.poll()) {
    const std::string_view text = pieces.next();
    for (std::size_t start = 0, end = 0; (end = text.find('\n', start)) != std::string_view::npos;
         start = end + 1) {
      lines += text.find_first_not_of("\r\n,;\t|", start) < end ? 1 : 0;
    }
  }
  return lines - std::min(lines, firstDataLine_ - 1);
}

void CsvFile::forEachRow(const CsvParser::Visitor& visit, ReadControl& control) const {
  CsvParser parser(separator_, [&](const CsvRow& row) {
    // Files that were joined end to end repeat their header.
    if (row.line < firstDataLine_ || std::ranges::equal(row.cells, header_)) {
      return;
    }
    try {
      visit(row);
    } catch (const InputError& error) {
      throw InputError(fmt::format("Line {}: {}", row.line, error.what()));
    }
  });
  for (Pieces pieces(path_); !pieces.ended(); control.reach(pieces.fraction())) {
    parser.feed(pieces.next());
  }
  parser.finish();
}

}  // namespace pfqi
