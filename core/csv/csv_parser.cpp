#include "core/csv/csv_parser.hpp"

#include <algorithm>
#include <utility>

#include <csv.h>
#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/parallel.hpp"

namespace pfqi {
namespace {

constexpr std::size_t maxRowBytes = std::size_t{1} << 20;

/// Of the cells' text. Its string may have room to spare.
std::size_t lengthOf(const std::vector<std::size_t>& cellEnds) {
  return cellEnds.empty() ? 0 : cellEnds.back();
}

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
  parallelFor(2, [&](std::size_t job) {
    if (job == 0) {
      flush();
    } else if (csv_parse(parser_.get(), text.data(), text.size(), addCell, addRow, &growing_) !=
               text.size()) {
      throw std::bad_alloc();
    }
  });
  takeWholeRows();
  if (growing_.text.size() + growing_.cellEnds.size() + parser_->entry_pos > maxRowBytes) {
    refuseUnendedRow();
  }
}

void CsvParser::finish() {
  flush();
  csv_set_opts(parser_.get(), CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
  if (csv_fini(parser_.get(), addCell, addRow, &growing_) != 0) {
    refuseUnendedRow();
  }
  takeWholeRows();
  flush();
}

void CsvParser::addCell(void* text, std::size_t size, void* rows) {
  auto& growing = *static_cast<Rows*>(rows);
  const std::size_t begin = lengthOf(growing.cellEnds);
  if (begin + size > growing.text.size()) {
    growing.text.resize(2 * (begin + size));
  }
  // libcsv has just written these byte by byte, and memcpy's wide load would stall on them.
  char* const copy = growing.text.data() + begin;
  for (std::size_t index = 0; index < size; ++index) {
    copy[index] = static_cast<const char*>(text)[index];
  }
  growing.cellEnds.push_back(begin + size);
}

void CsvParser::addRow(int terminator, void* rows) {
  auto& growing = *static_cast<Rows*>(rows);
  growing.rowEnds.push_back({growing.cellEnds.size(), terminator});
}

void CsvParser::takeWholeRows() {
  std::swap(whole_, growing_);
  const std::size_t cells = whole_.rowEnds.empty() ? 0 : whole_.rowEnds.back().cells;
  const std::size_t bytes = cells == 0 ? 0 : whole_.cellEnds[cells - 1];
  growing_.text.assign(whole_.text, bytes, lengthOf(whole_.cellEnds) - bytes);
  growing_.cellEnds.clear();
  for (const std::size_t end : std::span(whole_.cellEnds).subspan(cells)) {
    growing_.cellEnds.push_back(end - bytes);
  }
}

void CsvParser::flush() {
  const std::string_view text = whole_.text;
  std::vector<std::string_view> cells;
  std::size_t cell = 0;
  std::size_t offset = 0;
  for (const RowEnd& row : whole_.rowEnds) {
    const std::size_t start = offset;
    const bool restOfLineBreak = afterReturn_ && row.terminator == '\n' && cell == row.cells;
    afterReturn_ = row.terminator == '\r';
    for (cells.clear(); cell < row.cells; offset = whole_.cellEnds[cell++]) {
      cells.push_back(text.substr(offset, whole_.cellEnds[cell] - offset));
    }
    const std::size_t written = cells.size();
    while (!cells.empty() && cells.back().empty()) {
      cells.pop_back();
    }
    if (!cells.empty()) {
      visit_({line_, cells, written, row.terminator < 0});
    }
    const std::string_view rowText = text.substr(start, offset - start);
    line_ += restOfLineBreak ? 0 : 1;
    line_ += rowText.find('\n') == std::string_view::npos ? 0 : std::ranges::count(rowText, '\n');
  }

  whole_.rowEnds.clear();
}

void CsvParser::refuseUnendedRow() {
  flush();
  throw InputError(fmt::format(
      "Line {}: a quote is never closed, or the row is longer than the limit of 1 MiB.", line_));
}

}  // namespace pfqi
