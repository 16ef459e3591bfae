#include "core/results/number_text.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace pfqi {
namespace {

/// Formats a number as suits a quantity of this size: to three or four significant digits.
std::string numberText(double number, double size) {
  if (size == 0) {
    return "0";
  }
  const bool ordinary = size >= 1e-6 && size < 1e10;  // False for a NaN.
  if (!ordinary) {
    return fmt::format("{:.2e}", number);
  }
  const int exponent = static_cast<int>(std::floor(std::log10(size)));
  const int decimals = exponent >= 3 ? 0 : std::max(1, 2 - exponent);
  const bool roundsToZero = std::abs(number) < 0.5 * std::pow(10.0, -decimals);
  return fmt::format("{:.{}f}", roundsToZero ? 0.0 : number, decimals);
}

}  // namespace

std::string rateText(double stepSeconds, int persistence) {
  const double seconds = stepSeconds * persistence;
  if (stepSeconds < 1) {
    return seconds <= 0.01 ? fmt::format("{:.0f} Hz", 1 / seconds)
                           : fmt::format("{:.3g} Hz", 1 / seconds);
  }
  const auto [unit, length] = std::fmod(stepSeconds, 3600) == 0 ? std::pair("h", 3600)
                              : std::fmod(stepSeconds, 60) == 0 ? std::pair("min", 60)
                                                                : std::pair("s", 1);
  return fmt::format("every {:g} {}", seconds / length, unit);
}

TimeUnit timeUnitOf(double seconds) {
  return seconds >= 2 * 86'400 ? TimeUnit{"days", 86'400}
         : seconds >= 3600     ? TimeUnit{"hours", 3600}
         : seconds >= 60       ? TimeUnit{"minutes", 60}
                               : TimeUnit{"seconds", 1};
}

std::string timeText(double seconds) {
  const TimeUnit unit =
      timeUnitOf(std::fmod(seconds, 60) == 0 && seconds < 3600 ? seconds : seconds / 2);
  const std::string number = fmt::format("{:.3g}", seconds / unit.seconds);
  return number + ' ' + unit.name.substr(0, unit.name.size() - (number == "1" ? 1 : 0));
}

std::string estimateText(const Estimate& estimate) {
  const double size = std::max(std::abs(estimate.mean), estimate.ci95.value_or(0));
  std::string text = numberText(estimate.mean, size);
  if (estimate.ci95) {
    text += " ± " + numberText(*estimate.ci95, size);
  }
  return text;
}

}  // namespace pfqi
