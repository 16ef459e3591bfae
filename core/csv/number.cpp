#include "core/csv/number.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"

namespace pfqi {
namespace {

bool isAny(std::string_view word, std::initializer_list<std::string_view> known) {
  return std::ranges::find(known, word) != known.end();
}

/// Whether digits are in groups of three, the first of them shorter at will and not led by 0.
bool inThousands(std::string_view whole, char separator) {
  whole.remove_prefix(whole.starts_with('-') ? 1 : 0);
  const std::size_t first = whole.find(separator);
  if (first == 0 || first > 3 || whole[0] == '0' || (whole.size() - first) % 4 != 0) {
    return false;
  }
  for (std::size_t i = 0; i < whole.size(); ++i) {
    const bool due = i >= first && (i - first) % 4 == 0;
    if (due ? whole[i] != separator : whole[i] < '0' || whole[i] > '9') {
      return false;
    }
  }
  return true;
}

std::optional<double> readWithMark(std::string_view original, char mark) {
  std::string text(trimmed(original));
  using Spelling = std::pair<std::string_view, std::string_view>;
  for (const auto& [fancy, plain] : std::array<Spelling, 4>{
           {{"\u2212", "-"}, {"\u00A0", " "}, {"\u202F", " "}, {"\u2019", "'"}}}) {
    text = replaced(text, fancy, plain);
  }
  if (text.ends_with('%')) {
    text.resize(trimmed(std::string_view(text).substr(0, text.size() - 1)).size());
  }
  if (text.starts_with('(') && text.ends_with(')')) {  // A negative, as accountants write it.
    text.front() = '-';
    text.pop_back();
  }
  if (text.starts_with('+') && !text.starts_with("+-")) {
    text.erase(0, 1);
  }
  const char otherMark = mark == '.' ? ',' : '.';
  for (const char separator : {otherMark, ' ', '\''}) {
    const std::size_t end = std::min(text.find(mark), text.size());
    if (inThousands(std::string_view(text).substr(0, end), separator)) {
      const auto last = text.begin() + static_cast<std::ptrdiff_t>(end);
      text.erase(std::remove(text.begin(), last, separator), last);
    }
  }
  if (text.find(otherMark) != std::string::npos) {
    return std::nullopt;
  }
  std::ranges::replace(text, mark, '.');
  return plainNumber<double>(text);
}

}  // namespace

std::optional<double> readNumber(std::string_view text, DecimalMark mark) {
  if (mark != DecimalMark::Comma) {
    if (const auto number = plainNumber<double>(text)) {
      return number;
    }
  }
  if (text.find_first_of("0123456789") == std::string_view::npos) {
    return plainNumber<double>(text);
  }
  // Nearly every cell of a file with decimal commas, by a shorter way.
  if (mark == DecimalMark::Comma && text.find('.') == std::string_view::npos) {
    if (const auto number = plainNumber<double>(replaced(text, ",", "."))) {
      return number;
    }
  }
  const auto withPoint = readWithMark(text, '.');
  const auto withComma = readWithMark(text, ',');
  if (!withPoint || !withComma || withPoint == withComma) {
    return withPoint ? withPoint : withComma;
  }
  return mark == DecimalMark::Point   ? withPoint
         : mark == DecimalMark::Comma ? withComma
                                      : std::nullopt;
}

double finiteNumber(std::string_view text, DecimalMark mark) {
  double plain = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), plain);
  if (error == std::errc() && end == text.end() && mark != DecimalMark::Comma &&
      std::isfinite(plain)) {
    return plain;  // Nearly every cell, by the shortest way.
  }
  const std::optional<double> number = readNumber(text, mark);
  if (number && std::isfinite(*number)) {
    return *number;
  }
  if (text.empty()) {
    throw InputError("is empty.");
  }
  const bool ambiguous = !number && readNumber(text, DecimalMark::Point);
  throw InputError(fmt::format("is {}, {}.", excerpt(text),
                               ambiguous ? "whose comma may be a decimal mark or part the thousands"
                               : number  ? "which is not a finite number"
                                         : "which is not a number"));
}

std::optional<bool> readFlag(std::string_view text) {
  if (const auto number = readNumber(text, DecimalMark::Unknown)) {
    return *number == 0 || *number == 1 ? std::optional(*number == 1) : std::nullopt;
  }
  const std::string word = lowerCase(text);
  if (isAny(word, {"true", "yes", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"})) {
    return true;
  }
  return isAny(word, {"false", "no", "falsch", "faux", "falso", "onwaar"}) ? std::optional(false)
                                                                           : std::nullopt;
}

bool marksNoValue(std::string_view text) {
  constexpr std::size_t longestMark = 32;
  const std::string word = lowerCase(text.substr(0, longestMark));
  // A spreadsheet's errors, such as #DIV/0! and #NAME?
  const bool error = word.starts_with('#') && (word.ends_with('!') || word.ends_with('?'));
  return error ||
         isAny(word, {"",           "nan",       "-nan",        "na",          "n/a",
                      "#n/a",       "#nv",       "<na>",        "nat",         "null",
                      "\\n",        "?",         "--",          "---",         "bad",
                      "bad input",  "bad data",  "bad quality", "i/o timeout", "no data",
                      "no sample",  "no result", "calc failed", "comm fail",   "scan off",
                      "pt created", "intf shut", "not connect", "out of serv", "over range",
                      "under range"});
}

DecimalMark markShownBy(std::string_view text) {
  const bool withPoint = readWithMark(text, '.').has_value();
  const bool withComma = readWithMark(text, ',').has_value();
  return withPoint == withComma ? DecimalMark::Unknown
         : withPoint            ? DecimalMark::Point
                                : DecimalMark::Comma;
}

}  // namespace pfqi
