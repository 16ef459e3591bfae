#include "core/csv/csv_parser.hpp"

#include <algorithm>
#include <utility>

#include <csv.h>
#include <fmt/format.h>

#include "core/base/input_error.hpp"

namespace pfqi {
namespace {

constexpr std::size_t maxRowBytes = std::size_t{1} << 20;

}  // namespace

CsvParser::CsvParser(char separator, Visitor visit)
    : parser_(std::make_unique<csv_parser>()), visit_(std::move(visit)) {
  csv_init(parser_.get(), CSV_REPALL_NL);
  csv_set_delim(parser_.get(), separator);
  csv_set_blk_size(parser_.get(), 4096);
}

CsvParser::~CsvParser() {
  csv_free(parser_.get());
}

void CsvParser::feed(std::string_view text) {
  if (csv_parse(parser_.get(), text.data(), text.size(), addCell, addRow, this) != text.size()) {
    throw std::bad_alloc();
  }
  visitRows();
  if (text_.size() + cellEnds_.size() + parser_->entry_pos > maxRowBytes) {
    refuseUnendedRow();
  }
}

void CsvParser::finish() {
  csv_set_opts(parser_.get(), CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
  if (csv_fini(parser_.get(), addCell, addRow, this) != 0) {
    refuseUnendedRow();
  }
  visitRows();
}

void CsvParser::addCell(void* text, std::size_t size, void* self) {
  auto& parser = *static_cast<CsvParser*>(self);
  parser.text_.append(static_cast<const char*>(text), size);
  parser.cellEnds_.push_back(parser.text_.size());
}

void CsvParser::addRow(int terminator, void* self) {
  auto& parser = *static_cast<CsvParser*>(self);
  parser.rowEnds_.push_back({parser.cellEnds_.size(), terminator});
}

void CsvParser::visitRows() {
  const std::string_view text = text_;
  std::vector<std::string_view> cells;
  std::size_t cell = 0;
  std::size_t offset = 0;
  for (const RowEnd& row : rowEnds_) {
    const std::size_t start = offset;
    const bool restOfLineBreak = afterReturn_ && row.terminator == '\n' && cell == row.cells;
    afterReturn_ = row.terminator == '\r';
    for (cells.clear(); cell < row.cells; offset = cellEnds_[cell++]) {
      cells.push_back(text.substr(offset, cellEnds_[cell] - offset));
    }
    const std::size_t written = cells.size();
    while (!cells.empty() && cells.back().empty()) {
      cells.pop_back();
    }
    if (!cells.empty()) {
      visit_({line_, cells, written});
    }
    const std::string_view rowText = text.substr(start, offset - start);
    line_ += restOfLineBreak ? 0 : 1;
    line_ += rowText.find('\n') == std::string_view::npos ? 0 : std::ranges::count(rowText, '\n');
  }

  rowEnds_.clear();
  text_.erase(0, offset);
  cellEnds_.erase(cellEnds_.begin(), cellEnds_.begin() + static_cast<std::ptrdiff_t>(cell));
  for (std::size_t& end : cellEnds_) {
    end -= offset;
  }
}

void CsvParser::refuseUnendedRow() const {
  throw InputError(fmt::format(
      "Line {}: a quote is never closed, or the row is longer than the limit of 1 MiB.", line_));
}

}  // namespace pfqi
