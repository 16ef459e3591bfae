#include "core/table/workbook.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include <cctz/civil_time.h>
#include <fmt/format.h>
#include <pugixml.hpp>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/csv/text_stream.hpp"
#include "core/table/zip_archive.hpp"

namespace pfqi {
namespace {

constexpr std::size_t sheetRows = 1'048'576;
constexpr std::size_t sheetColumns = 16'384;
constexpr double secondsInDay = 86'400;

/// Some programs put a namespace's prefix before every name.
bool isNamed(std::string_view written, std::string_view name) {
  return written.substr(written.find(':') + 1) == name;
}

pugi::xml_node childOf(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node child) { return isNamed(child.name(), name); });
}

/// An XML entry of the archive, parsed in place.
class Part {
 public:
  Part(const ZipArchive& archive, const std::string& name, JobControl& control)
      : bytes_(archive.read(name, control)) {
    if (!bytes_.empty() && !document_.load_buffer_inplace(bytes_.data(), bytes_.size())) {
      throw InputError(fmt::format("It is damaged: {} is not XML.", excerpt(name)));
    }
  }

  [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }

 private:
  std::string bytes_;
  pugi::xml_document document_;
};

/// Plain, or in runs of different fonts.
std::string textOf(pugi::xml_node item) {
  std::string text = childOf(item, "t").child_value();
  for (const pugi::xml_node run : item) {
    text += isNamed(run.name(), "r") ? childOf(run, "t").child_value() : "";
  }
  return text;
}

std::string quotedCell(std::string_view text) {
  return '"' + replaced(trimmed(oneLine(text)), "\"", "\"\"") + '"';
}

/// A date is a count of days, which only its format tells from a number.
enum class Shown { Number, Date, Moment, Duration };

Shown shownBy(std::string_view format) {
  const std::string code = lowerCase(format);
  if (code.find("[h") != std::string::npos) {
    return Shown::Duration;
  }
  std::string letters;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at] == '"' || code[at] == '[') {
      at = std::min(code.find(code[at] == '[' ? ']' : '"', at + 1), code.size());
    } else if (code[at] == '\\' || code[at] == '_' || code[at] == '*') {
      ++at;
    } else {
      letters += code[at];
    }
  }
  if (letters.find_first_of("hs") != std::string::npos) {
    return Shown::Moment;
  }
  return letters.find_first_of("yd") != std::string::npos ? Shown::Date : Shown::Number;
}

Shown shownByBuiltIn(int format) {
  if (format == 46) {
    return Shown::Duration;
  }
  if ((format >= 18 && format <= 22) || format == 45 || format == 47) {
    return Shown::Moment;
  }
  const bool date = (format >= 14 && format <= 17) || (format >= 27 && format <= 36) ||
                    (format >= 50 && format <= 58);
  return date ? Shown::Date : Shown::Number;
}

/// From 0, for "A7". Empty if the cell does not say.
std::optional<std::size_t> columnOf(std::string_view reference) {
  std::size_t column = 0;
  for (const char letter : reference.substr(0, 4)) {
    column = letter >= 'A' && letter <= 'Z' ? 26 * column + (letter - 'A' + 1) : column;
  }
  return column == 0 ? std::nullopt : std::optional(column - 1);
}

class Workbook {
 public:
  Workbook(const std::filesystem::path& path, JobControl& control)
      : archive_(path), control_(control) {
    std::error_code error;
    packedBytes_ = std::filesystem::file_size(path, error);
    readSheetList();
    readStyles();
    const Part strings(archive_, "xl/sharedStrings.xml", control_);
    for (const pugi::xml_node item : strings.root()) {
      strings_.push_back(quotedCell(textOf(item)));
    }
  }

  Worksheet firstTable() {
    for (const auto& [name, entry] : sheets_) {
      std::string text = textOfSheet(entry);
      try {
        return {CsvFile::ofText(std::move(text)),
                sheets_.size() == 1 ? ""
                                    : fmt::format("Of its {}, only {} is read.",
                                                  counted(sheets_.size(), "sheet"), excerpt(name))};
      } catch (const InputError&) {
        // A cover, or a chart.
      }
    }
    throw InputError("No sheet of it holds a table of numbers.");
  }

 private:
  void readSheetList() {
    const Part book(archive_, "xl/workbook.xml", control_);
    const Part links(archive_, "xl/_rels/workbook.xml.rels", control_);
    if (childOf(book.root(), "workbookPr").attribute("date1904").as_bool()) {
      firstDay_ = cctz::civil_second(1904);
    }
    for (const pugi::xml_node sheet : childOf(book.root(), "sheets")) {
      const char* id = sheet
                           .find_attribute([](pugi::xml_attribute attribute) {
                             return isNamed(attribute.name(), "id");
                           })
                           .value();
      const std::string target =
          links.root().find_child_by_attribute("Id", id).attribute("Target").value();
      if (std::string_view(sheet.attribute("state").as_string("visible")) == "visible") {
        sheets_.emplace_back(sheet.attribute("name").value(),
                             target.starts_with('/') ? target.substr(1) : "xl/" + target);
      }
    }
  }

  void readStyles() {
    const Part styles(archive_, "xl/styles.xml", control_);
    std::map<int, Shown> own;
    for (const pugi::xml_node format : childOf(styles.root(), "numFmts")) {
      own[format.attribute("numFmtId").as_int()] = shownBy(format.attribute("formatCode").value());
    }
    for (const pugi::xml_node style : childOf(styles.root(), "cellXfs")) {
      const int format = style.attribute("numFmtId").as_int();
      styles_.push_back(own.contains(format) ? own[format] : shownByBuiltIn(format));
    }
  }

  [[nodiscard]] std::string timeText(double days, Shown shown) const {
    const std::int64_t milliseconds = std::llround(days * secondsInDay * 1000);
    if (shown == Shown::Duration) {
      return fmt::to_string(static_cast<double>(milliseconds) / 1000);
    }
    const cctz::civil_second time = firstDay_ + milliseconds / 1000;
    const std::string date = fmt::format("{}-{:02}-{:02}", time.year(), time.month(), time.day());
    std::string clock = fmt::format("{:02}:{:02}:{:02}.{:03}", time.hour(), time.minute(),
                                    time.second(), milliseconds % 1000);
    if (days < 1) {
      return clock;
    }
    return shown == Shown::Date && days == std::floor(days) ? date : date + ' ' + clock;
  }

  [[nodiscard]] std::string cellText(pugi::xml_node cell) const {
    const std::string_view type = cell.attribute("t").as_string("n");
    const std::string_view value = childOf(cell, "v").child_value();
    if (type == "s") {
      const std::size_t index = plainNumber<std::size_t>(value).value_or(strings_.size());
      return index < strings_.size() ? strings_[index] : "";
    }
    if (type == "inlineStr") {
      return quotedCell(textOf(childOf(cell, "is")));
    }
    const std::optional<double> number = plainNumber<double>(value);
    if (!number) {
      return quotedCell(value);
    }
    const std::size_t style = cell.attribute("s").as_uint();
    const Shown shown = type == "n" && style < styles_.size() ? styles_[style] : Shown::Number;
    return shown != Shown::Number && *number >= 0 && *number < 1e6 ? timeText(*number, shown)
                                                                   : std::string(value);
  }

  /// With tabs. Returns the number of its cells.
  std::size_t appendRow(pugi::xml_node row, std::string& text) const {
    std::size_t cells = 0;
    std::size_t following = 0;
    for (const pugi::xml_node cell : row) {
      const std::size_t column = columnOf(cell.attribute("r").value()).value_or(following);
      if (column < following || column >= sheetColumns) {
        throw InputError("It is damaged: its cells are out of order.");
      }
      following = column + 1;
      if (const std::string value = cellText(cell); value != "\"\"") {
        text.append(column - (cells == 0 ? 0 : cells - 1), '\t').append(value);
        cells = column + 1;
        requireModestGrowth(packedBytes_, text.size());
      }
    }
    return cells;
  }

  std::string textOfSheet(const std::string& entry) {
    const Part sheet(archive_, entry, control_);
    std::string text;
    std::size_t lines = 0;
    std::size_t width = 1;
    for (const pugi::xml_node row : childOf(sheet.root(), "sheetData")) {
      control_.poll();
      const std::size_t line = row.attribute("r").as_ullong(lines + 1);
      if (line <= lines || line > sheetRows) {
        throw InputError("It is damaged: its rows are out of order.");
      }
      text.append(line - lines - 1, '\n');
      lines = line;
      const std::size_t cells = appendRow(row, text);
      width = std::max(width, cells);
      // A sheet leaves out empty cells, and a row without them would count as ragged.
      text.append(cells == 0 ? 0 : width - cells, '\t') += '\n';
    }
    return text;
  }

  ZipArchive archive_;
  JobControl& control_;
  std::uintmax_t packedBytes_ = 0;
  cctz::civil_second firstDay_{1899, 12, 30};
  std::vector<std::pair<std::string, std::string>> sheets_;  // The name and the entry of each.
  std::vector<std::string> strings_;
  std::vector<Shown> styles_;
};

}  // namespace

Worksheet readWorkbook(const std::filesystem::path& path, JobControl& control) {
  return Workbook(path, control).firstTable();
}

}  // namespace pfqi
