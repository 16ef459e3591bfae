#pragma once

#include <optional>
#include <string_view>

namespace pfqi {

/// It only decides numbers such as 1.234 and 1,234. All others speak for themselves.
enum class DecimalMark { Point, Comma, Unknown };

/// Reads a number as programs and spreadsheets write it: with either decimal mark, groups of
/// thousands, a plus, a typographic minus or the brackets of a negative; 40% is 40. Empty for
/// anything else, and for 1,234 while the mark is unknown. NaN and infinity count as numbers.
std::optional<double> readNumber(std::string_view text, DecimalMark mark);

/// Throws an InputError that reads on from the cell's name: "is empty."
double finiteNumber(std::string_view text, DecimalMark mark);
/// Whether a cell stands for a missing value: empty, NaN, #N/A, or a historian's Bad or No Data.
bool marksNoValue(std::string_view text);
/// From 0 or 1, yes or no, or true or false as spreadsheets write them in several languages.
std::optional<bool> readFlag(std::string_view text);

/// The mark that this text proves its file to use.
DecimalMark markShownBy(std::string_view text);

}  // namespace pfqi
