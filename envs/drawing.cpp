#include "envs/drawing.hpp"

#include <cmath>
#include <numbers>
#include <utility>

namespace pfqi {
namespace {

using std::numbers::pi;

/// How far the background goes on past each side of the view, in widths of the view.
constexpr double surround = 3;

double widthOf(const Box& box) {
  return box.high.x - box.low.x;
}

/// Samples at fixed places in the world, or the outline would ripple as the camera moves.
std::vector<Point> trace(const Box& view, const Profile& height, int samplesInView) {
  const double spacing = widthOf(view) / samplesInView;
  const double first = std::floor((view.low.x - surround * widthOf(view)) / spacing);
  std::vector<Point> points;
  for (int sample = 0; sample <= (2 * surround + 1) * samplesInView; ++sample) {
    const double x = (first + sample) * spacing;
    points.push_back({x, height(x)});
  }
  return points;
}

Polygon fillDownTo(double bottom, std::vector<Point> outline, Paint paint) {
  outline.push_back({outline.back().x, bottom});
  outline.push_back({outline.front().x, bottom});
  return {std::move(outline), paint};
}

}  // namespace

std::vector<Point> arc(Point centre, double radius, double fromAngle, double toAngle) {
  const int segments = 1 + static_cast<int>(std::abs(toAngle - fromAngle) / 0.1);
  std::vector<Point> points;
  for (int i = 0; i <= segments; ++i) {
    const double angle = std::lerp(fromAngle, toAngle, static_cast<double>(i) / segments);
    points.push_back(centre + polar(radius, angle));
  }
  return points;
}

Polygon sector(Point centre, double radius, double fromAngle, double toAngle, Paint paint) {
  std::vector<Point> points = arc(centre, radius, fromAngle, toAngle);
  points.push_back(centre);
  return {std::move(points), paint};
}

void addHills(Scene& scene, double base, double height) {
  const double camera = (scene.view.low.x + scene.view.high.x) / 2;
  const auto addRange = [&](double top, double drift, double phase, double opacity) {
    const auto ridge = [&](double x) {
      const double u = (x - drift * camera) / widthOf(scene.view) * 2 * pi + phase;
      return base + top * (0.68 + 0.2 * std::sin(0.9 * u) + 0.12 * std::sin(2.1 * u + 1));
    };
    scene.add(fillDownTo(base, trace(scene.view, ridge, 32), {Ink::Scenery, opacity}));
  };
  addRange(height, 0.8, 2.4, 0.45);
  addRange(0.6 * height, 0.55, 5.9, 0.8);
}

void addGround(Scene& scene, std::vector<Point> surface) {
  const double bottom = scene.view.low.y - surround * widthOf(scene.view);
  scene.add(fillDownTo(bottom, surface, {Ink::Ground}));
  scene.add(Line{std::move(surface), {Ink::Structure}, 1.5});
}

void addTerrain(Scene& scene, const Profile& height) {
  addGround(scene, trace(scene.view, height, 56));
}

void addFloor(Scene& scene, double level) {
  addGround(scene, trace(
                       scene.view, [level](double /*x*/) { return level; }, 1));
}

void addStand(Scene& scene, Point pivot, double floor) {
  const double height = pivot.y - floor;
  const double spread = 0.3 * height;
  const double thickness = 0.016 * height;
  for (const double side : {-1.0, 1.0}) {
    const Point foot{pivot.x + side * spread, floor};
    scene.add(Capsule{pivot, foot + Point{0, thickness}, thickness, {Ink::Guide, 0.55}});
    scene.add(Block{{foot - Point{4 * thickness, 0}, foot + Point{4 * thickness, 2.5 * thickness}},
                    {Ink::Structure},
                    thickness});
  }
}

void addJoint(Scene& scene, Point centre, double radius) {
  scene.add(Disc{centre, radius, {Ink::Structure}});
  scene.add(Disc{centre, 0.42 * radius, {Ink::Highlight}});
}

void addWheel(Scene& scene, Point centre, double radius, double distanceRolled) {
  const Point spoke = polar(0.55 * radius, -distanceRolled / radius);
  scene.add(Disc{centre, radius, {Ink::Structure}});
  scene.add(Disc{centre, 0.55 * radius, {Ink::Highlight}});
  scene.add(Capsule{centre - spoke, centre + spoke, 0.12 * radius, {Ink::Structure}});
}

void addTorque(Scene& scene, Point joint, double radius, double angle, double torque,
               double turns) {
  if (torque != 0) {
    const double half = std::copysign(turns * pi, torque);
    scene.add(
        Line{arc(joint, radius, angle - half, angle + half), {Ink::Force}, 2.2, Stroke::Arrow});
  }
}

}  // namespace pfqi
