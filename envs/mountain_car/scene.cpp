#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

#include "envs/drawing.hpp"
#include "envs/mountain_car/mountain_car.hpp"

namespace pfqi {
namespace {

using std::numbers::pi;

constexpr double hillHeight = 0.33;
constexpr double wheelRadius = 0.036;

/// Level beyond the two summits, where the car never goes.
double roadHeight(double x) {
  return hillHeight * std::sin(3 * std::clamp(x, -pi / 2, pi / 6));
}

Point road(double x) {
  return {x, roadHeight(x)};
}

void addFlag(Scene& scene) {
  const Point foot = road(MountainCar::goal);
  const Point top = foot + Point{0, 0.36};
  scene.add(Polygon{{top, top + Point{0.2, -0.07}, top + Point{0, -0.14}}, {Ink::Goal}});
  scene.add(Capsule{foot, top, 0.008, {Ink::Structure}});
}

/// Stands where the car's tail is when its centre is at the wall.
void addBarrier(Scene& scene) {
  const Point foot = road(MountainCar::wall - 0.15);
  scene.add(Capsule{foot, foot + polar(0.16, 0.33 * pi), 0.02, {Ink::Limit}});
}

void addTree(Scene& scene, double x, double height) {
  const Point foot = road(x) - Point{0, 0.03};
  for (const double tier : {0.0, 0.22, 0.44}) {
    const Point base = foot + Point{0, (0.14 + tier) * height};
    const Point half{(0.3 - 0.3 * tier) * height, 0};
    scene.add(Polygon{{base - half, base + half, base + Point{0, 0.42 * height}}, {Ink::Ground}});
  }
  scene.add(Capsule{foot, foot + Point{0, 0.2 * height}, 0.04 * height, {Ink::Ground}});
}

void addCar(Scene& scene, double position, double push) {
  const Point chord = road(position + 0.05) - road(position - 0.05);
  const double tilt = std::atan2(chord.y, chord.x);
  const auto place = [&](Point local) {
    return road(position) + polar(local.x, tilt) + polar(local.y, tilt + pi / 2);
  };
  const auto placeAll = [&](std::vector<Point> points) {
    std::ranges::transform(points, points.begin(), place);
    return points;
  };

  scene.add(Polygon{placeAll({{-0.115, 0.1}, {-0.08, 0.168}, {0.035, 0.168}, {0.085, 0.1}}),
                    {Ink::Body}});
  scene.add(Polygon{placeAll({{-0.088, 0.11}, {-0.068, 0.152}, {0.026, 0.152}, {0.057, 0.11}}),
                    {Ink::Highlight}});
  scene.add(Capsule{place({-0.112, 0.074}), place({0.116, 0.074}), 0.038, {Ink::Body}});
  for (const double axle : {-0.085, 0.085}) {
    addWheel(scene, place({axle, wheelRadius + 0.003}), wheelRadius, position);
  }
  if (push != 0) {
    scene.add(Line{
        placeAll({{-0.11 * push, 0.245}, {0.13 * push, 0.245}}), {Ink::Force}, 2.5, Stroke::Arrow});
  }
}

}  // namespace

Scene MountainCar::draw(const State& state, std::optional<Action> action) {
  Scene scene{.view = {{-1.42, -0.48}, {0.76, 0.78}}};
  addHills(scene, -0.4, 1.05);
  for (const auto& [x, height] :
       {std::pair{-1.95, 0.3}, {-1.72, 0.38}, {0.95, 0.36}, {1.2, 0.28}}) {
    addTree(scene, x, height);
  }
  addBarrier(scene);
  addTerrain(scene, roadHeight);
  addFlag(scene);
  addCar(scene, state.position, action ? pushes[*action] : 0);
  return scene;
}

}  // namespace pfqi
