#include "ui/charts/axis.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <QRegularExpression>

namespace pfqi {
namespace {

constexpr double maxSteps = 6.5;
constexpr double slack = 1e-6;  ///< In steps; keeps a tick that rounding puts just past an end.

int exponent(double value) {
  return static_cast<int>(std::floor(std::log10(value) + 1e-12));
}

/// The least of 1, 2 and 5 times a power of ten that divides the span into few enough steps.
double roundStep(double span) {
  const double power = std::pow(10.0, exponent(span / maxSteps));
  for (const double factor : {1, 2, 5}) {
    if (span <= maxSteps * factor * power) {
      return factor * power;
    }
  }
  return 10 * power;
}

double magnitude(Range range) {
  return std::max(std::abs(range.low), std::abs(range.high));
}

bool isPlainSize(double size) {
  return exponent(size) >= -4 && exponent(size) < 6;
}

/// Writes the digits down to that of `step`: "0.25", or "2.5e−9" where not `plain`.
QString label(double value, double step, bool plain) {
  if (value == 0) {
    return "0";
  }
  static const QRegularExpression exponentPadding(R"(e\+?(-?)0*)");
  const QString text =
      plain ? QString::number(value, 'f', std::max(0, -exponent(step)))
            : QString::number(value, 'e', exponent(std::abs(value)) - exponent(step));
  return QString(text).replace(exponentPadding, R"(e\1)").replace('-', "−");
}

std::vector<double> multiples(double step, Range range) {
  std::vector<double> values;
  const auto last = std::llround(std::floor(range.high / step + slack));
  for (auto index = std::llround(std::ceil(range.low / step - slack)); index <= last; ++index) {
    values.push_back(static_cast<double>(index) * step);
  }
  return values;
}

std::vector<Tick> linearTicks(Range range) {
  const double step = roundStep(range.span());
  std::vector<Tick> ticks;
  for (const double value : multiples(step, range)) {
    ticks.push_back({value, label(value, step, isPlainSize(magnitude(range)))});
  }
  return ticks;
}

/// Powers of ten, with 2 and 5 times them where there is room.
std::vector<Tick> logarithmicTicks(Range range) {
  const Range decades{std::log10(range.low), std::log10(range.high)};
  if (decades.span() < 1) {
    return linearTicks(range);
  }
  const auto factors = decades.span() < 2.1 ? std::vector{1, 2, 5} : std::vector{1};
  const double step = std::max(1.0, roundStep(decades.span()));
  const Axis axis{range, Axis::Scale::Logarithmic};
  std::vector<Tick> ticks;
  for (const double decade : multiples(step, {decades.low - 1, decades.high})) {
    const double power = std::pow(10.0, decade);
    for (const int factor : factors) {
      if (Range{-slack, 1 + slack}.contains(axis.fraction(factor * power))) {
        ticks.push_back({factor * power, label(factor * power, power, isPlainSize(power))});
      }
    }
  }
  return ticks;
}

/// The share of an axis that keeps two labels apart, on a chart of the usual width.
double leastGap(const Tick& first, const Tick& second) {
  return std::max(0.06, 0.0075 * static_cast<double>(first.label.size() + second.label.size()));
}

Range roundedOutward(Range range, double step) {
  return {std::floor(range.low / step) * step, std::ceil(range.high / step) * step};
}

}  // namespace

Axis Axis::around(Range values, Scale scale) {
  if (scale == Scale::Logarithmic) {
    const Range decades =
        roundedOutward({std::log10(values.low) - 0.05, std::log10(values.high) + 0.05}, 0.5);
    return {{std::pow(10.0, decades.low), std::pow(10.0, decades.high)}, scale};
  }
  // Values that differ only by rounding are a constant, not a shape to magnify.
  const double size = magnitude(values);
  const bool constant = values.span() <= 1e-6 * size;
  const double margin = !constant ? 0.03 * values.span() : size > 0 ? 0.1 * size : 1;
  const Range padded{values.low - margin, values.high + margin};
  return {roundedOutward(padded, roundStep(padded.span()) / 2), scale};
}

double Axis::fraction(double value) const {
  if (scale == Scale::Linear) {
    return (value - range.low) / range.span();
  }
  return value > 0 ? std::log(value / range.low) / std::log(range.high / range.low)
                   : -std::numeric_limits<double>::infinity();
}

double Axis::value(double fraction) const {
  return scale == Scale::Linear ? range.low + fraction * range.span()
                                : range.low * std::pow(range.high / range.low, fraction);
}

std::vector<Tick> Axis::ticks() const {
  if (!marks.empty()) {
    std::vector<Tick> spaced;
    for (const Tick& mark : marks) {
      if (spaced.empty() ||
          fraction(mark.value) - fraction(spaced.back().value) > leastGap(spaced.back(), mark)) {
        spaced.push_back(mark);
      }
    }
    return spaced;
  }
  return scale == Scale::Linear ? linearTicks(range) : logarithmicTicks(range);
}

}  // namespace pfqi
