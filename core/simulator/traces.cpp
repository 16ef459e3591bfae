#include "core/simulator/traces.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include <fmt/format.h>

#include "core/base/text.hpp"

namespace pfqi {
namespace {

constexpr std::size_t valuesInView = 3;
/// A scale grows at once, but lets go of old steps only so many at a time, and so keeps still.
constexpr std::size_t stepsForgotten = 50;
/// Differences of values up to this cannot overflow.
constexpr double largest = 1e300;

// As shares of the picture, which they suit from 190 pixels wide and 200 high.
constexpr double margin = 0.03;
constexpr double digitWidth = 0.036;
constexpr double lineHeight = 0.065;

double bounded(double value) {
  return std::clamp(value, -largest, largest);
}

/// Its ends are multiples of its step, which is 1, 2 or 5 times a power of ten.
struct Scale {
  double low = 0;
  double high = 1;
  double step = 1;

  /// With the digits down to the step's, and so many more.
  [[nodiscard]] std::string text(double value, int more = 0) const {
    const auto exponent = [](double size) {
      return static_cast<int>(std::floor(std::log10(size) + 1e-9));
    };
    const int first = exponent(std::max(-low, high));
    const int last = exponent(step) - more;
    return first >= -3 && first < 7 ? fmt::format("{:.{}f}", value + 0.0, std::max(-last, 0))
                                    : fmt::format("{:.{}g}", value + 0.0, first - last + 1);
  }
};

Scale scaleAround(double low, double high, double leastSpan) {
  const double size = std::max(-low, high);
  double span = std::max(high - low, leastSpan);
  if (span <= std::max(1e-9 * size, 1 / largest)) {
    span = size > 1 / largest ? size / 10 : 1;
  }
  const double power = std::pow(10.0, std::floor(std::log10(span / 2)));
  const double share = span / 2 / power;
  const double step = power * (share < 2 ? 1 : share < 5 ? 2 : 5);
  const double room = (span - (high - low)) / 2;
  return {std::floor((low - room) / step) * step, std::ceil((high + room) / step) * step, step};
}

std::vector<std::size_t> valuesShown(const Traces& traces) {
  std::vector<std::size_t> values(traces.names.size());
  std::iota(values.begin(), values.end(), 0);
  std::ranges::stable_sort(values, {},
                           [&](std::size_t each) { return !traces.favoured.contains(each); });
  values.resize(std::min(values.size(), valuesInView));
  std::ranges::sort(values);
  return values;
}

class TracePainter {
 public:
  explicit TracePainter(const Traces& traces)
      : traces_(traces),
        last_(traces.states.size() / traces.names.size() - 1),
        present_(last_ - traces.ahead),
        axis_{firstInView(traces.states), traces.stepsInView} {
    std::size_t digits = 4;
    for (const std::size_t value : valuesShown(traces)) {
      const Scale& scale = scales_[value] = scaleOf(value);
      digits = std::max({digits, scale.text(scale.low).size(), scale.text(scale.high).size()});
    }
    axis_.left = margin + digitWidth * static_cast<double>(digits);
    axis_.right = 1 - margin;
  }

  [[nodiscard]] const TimeAxis& axis() const { return axis_; }

  void draw(Scene& scene, double bottom, double top) const {
    const double pitch = (top - bottom) / static_cast<double>(scales_.size());
    for (int place = 0; const auto& [value, scale] : scales_) {
      const double own = top - place++ * pitch;
      const Box area{{axis_.left, own - pitch}, {axis_.right, own - lineHeight}};
      addAxis(scene, scale, area);
      addLine(scene, value, area);
      addHeading(scene, value, area);
    }
  }

 private:
  [[nodiscard]] double at(std::size_t step, std::size_t value) const {
    return bounded(traces_.states[step * traces_.names.size() + value]);
  }

  [[nodiscard]] std::size_t firstInView(std::span<const double> states) const {
    const std::size_t last = states.size() / traces_.names.size() - 1;
    return last - std::min(last, traces_.stepsInView);
  }

  [[nodiscard]] Scale scaleOf(std::size_t value) const {
    double low = largest;
    double high = -largest;
    const auto include = [&](std::span<const double> states) {
      const std::size_t size = traces_.names.size();
      const std::size_t first = firstInView(states);
      for (std::size_t index = (first - first % stepsForgotten) * size + value;
           index < states.size(); index += size) {
        low = std::min(low, bounded(states[index]));
        high = std::max(high, bounded(states[index]));
      }
    };
    include(traces_.states);
    std::ranges::for_each(traces_.beside, include);
    const auto [least, most] = traces_.ranges.empty() ? std::pair(0.0, 0.0) : traces_.ranges[value];
    return scaleAround(low, high, std::min(most / 10 - least / 10, largest));
  }

  static double yOf(double value, const Scale& scale, Box area) {
    return std::lerp(area.low.y, area.high.y, (value - scale.low) / (scale.high - scale.low));
  }

  static void addAxis(Scene& scene, const Scale& scale, Box area) {
    scene.add(Block{area, {Ink::Scenery, 0.4}});
    const auto lines = std::lround((scale.high - scale.low) / scale.step);
    for (int line = 0; line <= lines; ++line) {
      const double y = yOf(scale.low + line * scale.step, scale, area);
      scene.add(Line{{{area.low.x, y}, {area.high.x, y}}, {Ink::Guide, 0.18}});
    }
    const double x = area.low.x - margin / 2;
    scene.add(Label{{x, area.high.y}, scale.text(scale.high), {Ink::Guide}, {1, 0.8}});
    scene.add(Label{{x, area.low.y}, scale.text(scale.low), {Ink::Guide}, {1, 0.2}});
  }

  void addLine(Scene& scene, std::size_t value, Box area) const {
    std::vector<Point> points;
    for (std::size_t step = axis_.first; step <= last_; ++step) {
      points.push_back({axis_.xOf(step), yOf(at(step, value), scales_.at(value), area)});
    }
    if (traces_.ahead > 0) {
      scene.add(Line{points, {Ink::Guide, 0.45}});
    }
    points.resize(points.size() - traces_.ahead);
    const Point now = points.back();
    scene.add(Line{std::move(points), {Ink::Body}, 1.6});
    // Unlike a disc, it keeps its size in any picture.
    scene.add(Line{{now - Point{0.008, 0}, now + Point{0.008, 0}}, {Ink::Force}, 4});
  }

  void addHeading(Scene& scene, std::size_t value, Box area) const {
    const std::string number = scales_.at(value).text(at(present_, value), 1);
    const double room = area.high.x - area.low.x - digitWidth * static_cast<double>(number.size());
    scene.add(Label{{area.low.x, area.high.y},
                    oneLine(traces_.names[value]),
                    {Ink::Force},
                    {0, 0},
                    std::max(room - margin, margin)});
    scene.add(Label{area.high, number, {Ink::Force}, {1, 0}});
  }

  const Traces& traces_;
  std::size_t last_;
  std::size_t present_;
  TimeAxis axis_;
  std::map<std::size_t, Scale> scales_;  // Of the values in view.
};

}  // namespace

TimeAxis drawTraces(const Traces& traces, double bottom, Scene& scene) {
  scene = {.view = {{0, 0}, {1, 1}}, .stretches = true};
  scene.add(Label{{0.5, 0.99}, traces.caption, {Ink::Guide}, {0.5, 1}, 1 - margin});
  const TracePainter painter(traces);
  painter.draw(scene, bottom, 1 - lineHeight);
  return painter.axis();
}

Scene drawTraces(const Traces& traces) {
  constexpr double bottom = lineHeight + 0.01;
  Scene scene;
  const TimeAxis axis = drawTraces(traces, bottom, scene);
  scene.add(Label{{axis.left, bottom}, fmt::format("step {}", axis.first), {Ink::Guide}, {0, 1}});
  scene.add(
      Label{{axis.right, bottom}, fmt::to_string(axis.first + axis.steps), {Ink::Guide}, {1, 1}});
  return scene;
}

}  // namespace pfqi
