#include "core/table/cell_column.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/csv/csv_text.hpp"
#include "core/csv/text_stream.hpp"
#include "core/table/table_limits.hpp"

namespace pfqi {
namespace {

constexpr double missing = std::numeric_limits<double>::quiet_NaN();
constexpr std::size_t mostLabels = 32;
constexpr std::size_t wordsTriedAsTimes = 1000;

/// "(2.5)" is not one, but a negative number.
bool isVector(std::string_view cell) {
  const bool negative = cell.starts_with('(') && cell.find(',') == std::string_view::npos &&
                        readNumber(cell, DecimalMark::Point);
  return cell.ends_with(']') || (cell.ends_with(')') && !negative);
}

/// From a list, a tuple, or what NumPy and PyTorch print: "array([1., 2.], dtype=float32)". Empty
/// unless all are numbers.
std::vector<double> entriesOf(std::string_view cell) {
  std::vector<double> entries;
  for (const std::string_view entry : words(cell, "[](),; \t\r\n")) {
    if (const auto number = readNumber(entry, DecimalMark::Point)) {
      entries.push_back(std::isfinite(*number) ? *number : missing);
    } else if (entry != "array" && entry != "tensor" && !entry.starts_with("np.") &&
               !entry.starts_with("dtype=")) {
      return {};
    }
  }
  return entries;
}

std::string labelOf(const Column& column) {
  return column.heading.empty() ? fmt::format("#{}", column.position + 1) : column.heading;
}

std::string complaintAbout(std::string_view word, std::size_t width) {
  const std::size_t size = isVector(word)              ? entriesOf(word).size()
                           : plainNumber<double>(word) ? 1
                                                       : 0;
  if (size > 0 && size != width) {
    return fmt::format("has {}, where the first row has {}.", counted(size, "number"), width);
  }
  return fmt::format("is {}, {}.", excerpt(word),
                     readNumber(word, DecimalMark::Point)
                         ? "whose comma may be a decimal mark or part the thousands"
                         : "which is not a number");
}

}  // namespace

CellColumn::CellColumn(Column column, DecimalMark mark, std::size_t expectedRows)
    : column_(std::move(column)), mark_(mark), expectedRows_(expectedRows) {
  requireUtf8(column_.heading);
  requireUtf8(column_.unit);
  column_.values.reserve(expectedRows);
  cells_.reserve(expectedRows);
}

void CellColumn::push(Cell kind, double value) {
  cells_.push_back(kind);
  ++counts_[static_cast<int>(kind)];
  column_.values.push_back(value);
  column_.values.insert(column_.values.end(), width_ - 1, missing);
}

void CellColumn::add(std::string_view cell) {
  // The usual kind is tried first, for speed.
  const bool timesFirst = count(Cell::Time) > count(Cell::Number) + count(Cell::Word);
  if (const auto time = timesFirst ? times_.add(cell, cells_.size()) : std::nullopt) {
    push(Cell::Time, *time);
    return;
  }
  if (count(Cell::Word) > count(Cell::Number) && addKnownWord(cell)) {
    return;
  }
  const auto number = readNumber(cell, mark_);
  if (number && !std::isfinite(*number)) {
    push(Cell::Missing, missing);
  } else if (number && width_ == 1) {
    if (cell.ends_with('%')) {
      column_.unit = '%';
    }
    push(Cell::Number, *number);
  } else if (isVector(cell)) {
    addVector(cell);
  } else {
    addWord(cell);
  }
}

void CellColumn::addVector(std::string_view cell) {
  const std::vector<double> entries = entriesOf(cell);
  if (entries.size() > 1 && count(Cell::Missing) == cells_.size()) {
    width_ = entries.size();
    requireRoomFor(std::max(expectedRows_, cells_.size()), width_);
    column_.values.resize(cells_.size() * width_, missing);
  }
  if (entries.size() != width_) {
    addWord(cell);
    return;
  }
  push(Cell::Number, missing);
  std::ranges::copy(entries, column_.values.end() - std::ssize(entries));
}

bool CellColumn::addKnownWord(std::string_view cell) {
  const auto known = wordIndex_.find(std::string(cell));
  if (known != wordIndex_.end()) {
    push(Cell::Word, known->second);
  }
  return known != wordIndex_.end();
}

void CellColumn::addWord(std::string_view cell) {
  if (addKnownWord(cell)) {
    return;
  }
  const bool mayBeTime = width_ == 1 && count(Cell::Word) < count(Cell::Time) + wordsTriedAsTimes;
  if (marksNoValue(cell)) {
    push(Cell::Missing, missing);
  } else if (const auto time = mayBeTime ? times_.add(cell, cells_.size()) : std::nullopt) {
    push(Cell::Time, *time);
  } else {
    requireUtf8(cell);
    push(Cell::Word, indexOf(unguarded(cell)));
  }
}

double CellColumn::indexOf(std::string_view word) {
  const auto [entry, added] = wordIndex_.try_emplace(std::string(word), wordIndex_.size());
  if (added) {
    column_.words.emplace_back(word);
  }
  return entry->second;
}

bool CellColumn::wouldSpoil(std::string_view cell) const {
  return count(Cell::Number) > 0 && count(Cell::Word) == 0 && !isVector(cell) &&
         !marksNoValue(cell) && !readNumber(cell, mark_);
}

bool CellColumn::holdsFlags() const {
  std::size_t flags = 0;
  std::vector<bool> isFlag;
  for (const std::string& word : column_.words) {
    isFlag.push_back(readFlag(word).has_value());
  }
  for (std::size_t row = 0; row < cells_.size(); ++row) {
    flags +=
        cells_[row] == Cell::Word && isFlag[static_cast<std::size_t>(column_.values[row])] ? 1 : 0;
  }
  // A third word that recurs makes labels of them all, as in yes, no and maybe.
  return flags > 0 && count(Cell::Word) - flags <= (flags > 4 ? 1 : 0);
}

/// Mostly words, or a few numbers beside words that recur, as in off, 1 and 2.
bool CellColumn::holdsLabels() const {
  const std::size_t others = count(Cell::Number) + count(Cell::Time);
  if (count(Cell::Word) > others) {
    return true;
  }
  if (count(Cell::Time) > 0 || count(Cell::Word) == column_.words.size() ||
      20 * count(Cell::Word) < others) {
    return false;
  }
  std::set<double> numbers;
  for (std::size_t row = 0; row < cells_.size() && numbers.size() <= mostLabels; ++row) {
    if (cells_[row] == Cell::Number) {
      numbers.insert(column_.values[row]);
    }
  }
  return numbers.size() <= mostLabels && 2 * numbers.size() <= others;
}

void CellColumn::becomeFlags() {
  std::vector<std::optional<bool>> flags(column_.words.size());
  std::ranges::transform(column_.words, flags.begin(), readFlag);
  for (std::size_t row = 0; row < cells_.size(); ++row) {
    double& value = column_.values[row];
    if (const auto flag =
            cells_[row] == Cell::Word ? flags[static_cast<std::size_t>(value)] : std::nullopt) {
      value = *flag ? 1 : 0;
      cells_[row] = Cell::Number;
    }
  }
}

void CellColumn::becomeWords() {
  column_.kind = Column::Kind::Words;
  for (std::size_t row = 0; row < cells_.size(); ++row) {
    double& value = column_.values[row];
    if (cells_[row] == Cell::Number) {
      value = indexOf(fmt::to_string(value));
    } else if (cells_[row] == Cell::Time) {
      value = missing;
    }
  }
}

void CellColumn::keepOnly(Cell kind, const Table& table) {
  for (std::size_t row = 0; row < cells_.size(); ++row) {
    if (cells_[row] == kind || cells_[row] == Cell::Missing) {
      continue;
    }
    const double value = std::exchange(column_.values[row * width_], missing);
    if (!column_.fault.empty()) {
      continue;
    }
    const std::string text = cells_[row] == Cell::Word
                                 ? column_.words[static_cast<std::size_t>(value)]
                                 : fmt::to_string(value);
    const std::string complaint =
        kind == Cell::Time ? fmt::format("is {}, which is not a date or a time.", excerpt(text))
        : cells_[row] == Cell::Time ? "is a date or a time, among numbers."
                                    : complaintAbout(text, width_);
    column_.fault =
        fmt::format("Line {}: {} {}", table.lines[row], excerpt(labelOf(column_)), complaint);
  }
  column_.words.clear();
}

void CellColumn::splitInto(Table& table) {
  const std::vector<double> all = std::exchange(column_.values, {});
  for (std::size_t entry = 0; entry < width_; ++entry) {
    Column& column = table.columns.emplace_back(column_);
    column.name = fmt::format("{}_{}", labelOf(column), entry);
    column.values.resize(cells_.size());
    for (std::size_t row = 0; row < cells_.size(); ++row) {
      column.values[row] = all[row * width_ + entry];
    }
  }
}

void CellColumn::finish(Table& table, Calendar& calendar) && {
  column_.name = column_.heading;
  if (width_ > 1) {
    keepOnly(Cell::Number, table);
    splitInto(table);
    return;
  }
  if (holdsFlags()) {
    const std::vector<std::string> spellings = column_.words;
    const bool wordsAlone = count(Cell::Number) == 0;
    becomeFlags();
    keepOnly(Cell::Number, table);
    if (wordsAlone && spellings.size() == 2 && readFlag(spellings[0]) != readFlag(spellings[1])) {
      const bool firstIsTrue = readFlag(spellings[0]) == true;
      column_.words = {spellings[firstIsTrue ? 1 : 0], spellings[firstIsTrue ? 0 : 1]};
    }
  } else if (holdsLabels()) {
    becomeWords();
  } else if (count(Cell::Time) > count(Cell::Number)) {
    keepOnly(Cell::Time, table);
    times_.finish(column_, table, calendar);
  } else {
    keepOnly(Cell::Number, table);
  }
  table.columns.push_back(std::move(column_));
}

}  // namespace pfqi
