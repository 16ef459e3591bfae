#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/simulator/scene.hpp"

namespace pfqi {

/// An episode as its state's values over time, for whatever has no picture of its own.
struct Traces {
  std::string caption;
  std::span<const std::string> names;
  std::span<const double> states;  ///< One after another, up to the present.
  /// For each value, the low and the high end of its scale. Without them, what is in view decides.
  std::vector<std::pair<double, double>> ranges;
};

/// The first few values over the latest steps, in a square that stretches to its widget.
Scene drawTraces(const Traces& traces);

}  // namespace pfqi
