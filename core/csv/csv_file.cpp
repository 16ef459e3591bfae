#include "core/csv/csv_file.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/csv/text_stream.hpp"

namespace pfqi {
namespace {

constexpr std::size_t sampleRows = 200;

/// Takes one level of quotes off text that comes piece by piece.
class Unquoter {
 public:
  /// Valid until the next call.
  std::string_view operator()(std::string_view text) {
    plain_.clear();
    for (const char letter : text) {
      const bool quote = letter == '"';
      if (!quote || justClosed_) {
        plain_ += letter;
      }
      justClosed_ = quote && open_;
      open_ = open_ != quote;
    }
    return plain_;
  }

 private:
  std::string plain_;
  bool open_ = false;
  bool justClosed_ = false;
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

std::size_t typicalWidth(std::span<const SampledRow> rows) {
  std::size_t width = 0;
  std::map<std::size_t, std::size_t> rowsByWidth;
  for (const SampledRow& row : rows) {
    if (const std::size_t count = ++rowsByWidth[row.filled()]; count >= rowsByWidth[width]) {
      width = row.filled();
    }
  }
  return width;
}

/// A list of settings may be longer than the table below it, which starts at a header that is wider
/// than any line before, and as wide as the rows after.
std::size_t endOfPreamble(std::span<const SampledRow> rows) {
  std::size_t widest = 0;
  for (std::size_t index = 0; index + 2 < rows.size(); ++index) {
    const SampledRow& row = rows[index];
    if (row.filled() > widest && !row.hasNumber() &&
        typicalWidth(rows.subspan(index + 1)) == row.filled() &&
        (index == 0 || 3 * widest <= 2 * row.filled())) {
      return index;
    }
    widest = std::max(widest, row.filled());
  }
  return 0;
}

/// Whether the first row has text in most places where the next ones have numbers.
bool startsWithUnits(std::span<const SampledRow> rows) {
  const auto isNumber = [](std::string_view cell) {
    return readNumber(cell, DecimalMark::Point).has_value();
  };
  const std::span<const SampledRow> below =
      rows.subspan(1, std::min<std::size_t>(rows.size() - 1, 20));
  int balance = 0;
  for (std::size_t column = 0; column < rows.front().cells.size(); ++column) {
    const std::string& cell = rows.front().cells[column];
    const bool numbers = std::ranges::all_of(below, [&](const SampledRow& row) {
      return column < row.cells.size() && isNumber(row.cells[column]);
    });
    const bool value = isNumber(cell) || cell.find_first_of("0123456789") == 0;
    if (value || (numbers && !marksNoValue(cell))) {
      balance += value ? -1 : 1;
    }
  }
  return !below.empty() && balance > 0;
}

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

    start = endOfPreamble(rows);
    width = typicalWidth(std::span(rows).subspan(start));
  }

  /// Leaves room for a few cells that are empty or have no name.
  [[nodiscard]] bool isFull(const SampledRow& row) const { return 3 * row.filled() >= 2 * width; }
  [[nodiscard]] bool splits() const { return width > 1; }

  char separator;
  std::vector<SampledRow> rows;
  std::size_t start = 0;  // The first row after any preamble.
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

/// Whether each line is one quoted cell, with a whole row inside it.
bool hasQuotedLines(std::string_view text, bool whole, const Reading& asWritten) {
  if (asWritten.splits() || !text.starts_with('"')) {
    return false;
  }
  const Reading inner = bestReading(Unquoter()(text), whole);
  return inner.splits() && inner.rows.front().filled() > 1;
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

/// The text, piece by piece.
class CsvFile::Pieces {
 public:
  explicit Pieces(const CsvFile& file)
      : stream_(file.text_ ? TextStream(std::string_view(*file.text_)) : TextStream(file.path_)),
        quoted_(file.quotedLines_) {}

  /// Valid until the next call.
  std::string_view next() { return quoted_ ? unquoted_(stream_.next()) : stream_.next(); }
  [[nodiscard]] bool ended() const { return stream_.ended(); }
  [[nodiscard]] double fraction() const { return stream_.fraction(); }

 private:
  TextStream stream_;
  bool quoted_;
  Unquoter unquoted_;
};

CsvFile::CsvFile(std::filesystem::path path) : path_(std::move(path)) {
  learnForm();
}

CsvFile CsvFile::ofText(std::string text) {
  CsvFile file;
  file.text_ = std::move(text);
  file.learnForm();
  file.mark_ = DecimalMark::Point;
  return file;
}

void CsvFile::learnForm() {
  Pieces pieces(*this);
  const std::string_view start = pieces.next();
  if (start.find('\0') != std::string_view::npos) {
    throw InputError("It is not UTF-8 text. From a spreadsheet, save it as \"CSV UTF-8\".");
  }
  Reading reading =
      text_ ? Reading(start, pieces.ended(), '\t') : bestReading(start, pieces.ended());
  quotedLines_ = !text_ && hasQuotedLines(start, pieces.ended(), reading);
  if (quotedLines_) {
    reading = bestReading(Unquoter()(start), pieces.ended());
  }
  separator_ = reading.separator;

  std::vector<SampledRow>& rows = reading.rows;
  const auto top = rows.begin() + static_cast<std::ptrdiff_t>(reading.start);
  auto data = std::find_if(top, rows.end(), [&](const SampledRow& row) {
    return reading.isFull(row) && row.hasNumber();
  });
  if (data == rows.end()) {
    throw InputError("It holds no table of numbers, with commas, semicolons or tabs between them.");
  }
  const auto header = std::max_element(
      top, data, [](const SampledRow& a, const SampledRow& b) { return a.filled() < b.filled(); });
  if (header != data && reading.isFull(*header)) {
    header_ = header->cells;
    auto below = header + 1;
    if (below <= data && startsWithUnits({below, rows.end()})) {
      units_ = below->cells;
      unitsLine_ = below++->line;
    }
    // Below the header, a flawed row is data too, for its reader to refuse.
    data = std::find_if(below, std::max(below, data), [](const SampledRow& row) {
      return row.hasNumber() || row.cells.front().find_first_of("0123456789") == 0 ||
             std::ranges::all_of(row.cells, marksNoValue);
    });
  }
  for (auto row = rows.begin(); row != data; ++row) {
    if (row->cells != header_ && row->line != unitsLine_) {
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

std::vector<std::string> CsvFile::readings() const {
  std::vector<std::string> sentences;
  if (titleLines_.size() > 5) {
    sentences.push_back(fmt::format("Passed over as titles: lines {} to {}.", titleLines_.front(),
                                    titleLines_.back()));
  } else if (!titleLines_.empty()) {
    sentences.push_back(
        fmt::format("Passed over as titles: line {}.", fmt::join(titleLines_, ", ")));
  }
  if (unitsLine_ > 0) {
    sentences.push_back(fmt::format("Line {} is taken as the columns' units.", unitsLine_));
  }
  return sentences;
}

std::size_t CsvFile::estimateRows(JobControl& control) const {
  std::size_t lines = 0;
  for (Pieces pieces(*this); linesAreRows_ && !pieces.ended(); control.poll()) {
    const std::string_view text = pieces.next();
    for (std::size_t start = 0, end = 0; (end = text.find('\n', start)) != std::string_view::npos;
         start = end + 1) {
      lines += text.substr(0, end).find_first_not_of("\r,;\t|", start) < end ? 1 : 0;
    }
  }
  return lines - std::min(lines, firstDataLine_ - 1);
}

void CsvFile::forEachRow(const CsvParser::Visitor& visit, JobControl& control) const {
  CsvParser parser(separator_, [&](const CsvRow& row) {
    // Files that were joined end to end repeat their header.
    if (row.line < firstDataLine_ || std::ranges::equal(row.cells, header_) ||
        std::ranges::equal(row.cells, units_)) {
      return;
    }
    try {
      visit(row);
    } catch (const InputError& error) {
      const std::string_view cause = error.what();
      throw cause.starts_with("Line ") ? error
                                       : InputError(fmt::format("Line {}: {}", row.line, cause));
    }
  });
  for (Pieces pieces(*this); !pieces.ended(); control.reach(pieces.fraction())) {
    parser.feed(pieces.next());
  }
  parser.finish();
}

}  // namespace pfqi
