#pragma once

#include <cmath>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/simulator/simulator.hpp"

namespace pfqi {

/// An episode as its state's values over time, for whatever has no picture of its own.
struct Traces {
  std::string caption;
  std::span<const std::string> names;
  std::span<const double> states;  ///< One after another, from the episode's start.
  /// For each value, the lowest and the highest that it takes. A scale fits what is in view, but
  /// shows a tenth of this at least, so that noise does not fill it.
  std::vector<std::pair<double, double>> ranges;
  /// The states of episodes that are shown beside it. They share its scales, to be compared by eye.
  std::vector<std::span<const double>> beside;
  std::size_t ahead = 0;  ///< The last so many states are still to come, and are drawn faintly.
  std::size_t stepsInView = 100;
  std::set<std::size_t> favoured;  ///< Values that are shown before the first ones.
};

/// Where the steps lie across a picture.
struct TimeAxis {
  std::size_t first = 0;
  std::size_t steps = 1;
  double left = 0;
  double right = 1;

  [[nodiscard]] double xOf(std::size_t step) const {
    return std::lerp(left, right, static_cast<double>(step - first) / static_cast<double>(steps));
  }
};

/// A few values over the latest steps, in a square that stretches to its widget.
Scene drawTraces(const Traces& traces);

/// Makes the scene that same picture, but leaves it free below `bottom` for more on the same steps.
TimeAxis drawTraces(const Traces& traces, double bottom, Scene& scene);

/// A simulator whose picture is its traces.
class TracedSimulator : public Simulator {
 public:
  /// Valid until the next reset or step.
  [[nodiscard]] virtual Traces traces() const = 0;
  [[nodiscard]] Scene scene() const final { return drawTraces(traces()); }
};

}  // namespace pfqi
