#pragma once

#include "core/log/sheet.hpp"

// The checks that look at one column. checks.cpp says which columns, and when.

namespace pfqi {

void leaveOutIfEmpty(Sheet& sheet, std::size_t column);
/// Words that are all numbers before one unit, such as "8.1 kg", are numbers.
void readNumbersWithUnit(Sheet& sheet, std::size_t column);
void leaveOutIfRowNumber(Sheet& sheet, std::size_t column);
/// A code such as -9999, far from every other value, stands for a missing one.
void blankSentinels(Sheet& sheet, std::size_t column);
void nameLoneOutlier(Sheet& sheet, std::size_t column);
/// A return, to go or of the whole episode, is not known when the controller acts.
void leaveOutIfForetelling(Sheet& sheet, std::size_t column);
void nameRunningTotal(Sheet& sheet, std::size_t column);

}  // namespace pfqi
