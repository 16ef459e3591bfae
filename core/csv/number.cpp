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
  const bool yes = word == "true" || word == "yes";
  return yes || word == "false" || word == "no" ? std::optional(yes) : std::nullopt;
}

DecimalMark markShownBy(std::string_view text) {
  const bool withPoint = readWithMark(text, '.').has_value();
  const bool withComma = readWithMark(text, ',').has_value();
  return withPoint == withComma ? DecimalMark::Unknown
         : withPoint            ? DecimalMark::Point
                                : DecimalMark::Comma;
}

}  // namespace pfqi
