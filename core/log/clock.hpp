#pragma once

#include <string>
#include <vector>

#include "core/log/sheet.hpp"

namespace pfqi {

/// Sets the sheet's seconds, if a column tells the time.
void readClock(Sheet& sheet);

/// The value with this share of the others below it, or 0 if there are none.
double quantileOf(std::vector<double> values, double share);
/// How far the clock rises from each row to the following one of its episode, where it does.
std::vector<double> risesOf(const Sheet& sheet, const std::vector<double>& clock);
/// To four figures, which hides the rounding of large times.
double roundedStep(double seconds);

/// Answers that put the log on a grid.
std::vector<Obstacle::Answer> resamplingAnswers(const Sheet& sheet);

}  // namespace pfqi
