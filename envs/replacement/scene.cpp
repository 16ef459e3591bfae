#include <algorithm>
#include <numbers>

#include <fmt/format.h>

#include "envs/replacement/replacement.hpp"

namespace pfqi::replacement {
namespace {

constexpr std::size_t periodsInView = 16;
constexpr double left = 0.06;
constexpr double right = 0.94;
constexpr double pitch = (right - left) / periodsInView;

/// Its teeth shorten and it rusts as it wears.
void addGear(Scene& scene, Point centre, double wear, std::size_t turns) {
  constexpr int teeth = 10;
  constexpr double core = 0.115;
  const double worn = wear / mostWear;
  const double tip = core + 0.045 * (1 - 0.85 * worn);
  Polygon gear{{}, {Ink::Body}};
  for (int tooth = 0; tooth < teeth; ++tooth) {
    const auto at = [&](double radius, double share) {
      const double turned = tooth + share - 0.35 * static_cast<double>(turns);
      gear.points.push_back(centre + polar(radius, turned * 2 * std::numbers::pi / teeth));
    };
    at(core, 0);
    at(tip, 0.15);
    at(tip, 0.4);
    at(core, 0.55);
  }
  scene.add(std::move(gear));
  scene.add(Disc{centre, 0.85 * core, {Ink::Flame, 0.9 * worn}});
  scene.add(Disc{centre, 0.04, {Ink::Structure}});
  scene.add(Disc{centre, 0.018, {Ink::Highlight}});
}

void addWear(Scene& scene, std::span<const Period> past, double wear, double threshold) {
  const auto at = [](std::size_t period, double amount) {
    return Point{left + pitch * static_cast<double>(period), 0.3 + 0.34 * amount / mostWear};
  };
  scene.add(Block{{at(0, 0), at(periodsInView, mostWear)}, {Ink::Scenery, 0.45}});
  scene.add(Line{{at(0, threshold), at(periodsInView, threshold)}, {Ink::Goal}, 1, Stroke::Dashed});
  scene.add(Label{
      at(periodsInView / 2, mostWear) + Point{0, 0.045}, "Wear, and the best limit", {Ink::Guide}});
  Line line{{}, {Ink::Body}, 2};
  for (std::size_t period = 0; period < past.size(); ++period) {
    line.points.push_back(at(period, past[period].wear));
    if (past[period].action == replace) {
      line.points.push_back(at(period, 0));
      scene.add(Disc{at(period, past[period].wear), 0.018, {Ink::Limit}});
    }
  }
  line.points.push_back(at(past.size(), wear));
  scene.add(Disc{line.points.back(), 0.018, {Ink::Body}});
  scene.add(std::move(line));
}

void addCosts(Scene& scene, std::span<const Period> past) {
  constexpr double floor = 0.04;
  scene.add(Line{{{left, floor}, {right, floor}}, {Ink::Guide}});
  scene.add(Label{{0.5, 0.245}, "Cost of each step", {Ink::Guide}});
  for (double x = left; const Period& period : past) {
    scene.add(Block{{{x + 0.1 * pitch, floor}, {x + 0.9 * pitch, floor + 0.004 * period.cost}},
                    {period.action == replace ? Ink::Limit : Ink::Structure, 0.85}});
    x += pitch;
  }
}

}  // namespace

Scene draw(std::span<const Period> past, double wear, double threshold) {
  Scene scene{.view = {{0, 0}, {1, 1.2}}};
  addGear(scene, {0.24, 0.92}, wear, past.size());
  scene.add(Label{{0.69, 0.97}, fmt::format("wear {:.1f}", wear), {Ink::Force}});
  if (!past.empty()) {
    const bool replaced = past.back().action == replace;
    scene.add(
        Label{{0.69, 0.87},
              fmt::format("{}: {:.0f}", replaced ? "replaced" : "upkeep", past.back().cost + 0.0),
              {replaced ? Ink::Limit : Ink::Guide}});
  }
  const auto recent = past.last(std::min(past.size(), periodsInView));
  addWear(scene, recent, wear, threshold);
  addCosts(scene, recent);
  return scene;
}

}  // namespace pfqi::replacement
