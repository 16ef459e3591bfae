#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "envs/drawing.hpp"
#include "envs/lunar_lander/lander_world.hpp"

namespace pfqi {
namespace {

constexpr double p = LanderWorld::pixel;

Point placed(Point local, LanderPose::Part part) {
  const double sine = std::sin(part.angle);
  const double cosine = std::cos(part.angle);
  return part.origin + Point{cosine * local.x - sine * local.y, sine * local.x + cosine * local.y};
}

Polygon placed(std::vector<Point> points, LanderPose::Part part, Paint paint) {
  for (Point& point : points) {
    point = placed(point, part);
  }
  return {std::move(points), paint};
}

std::vector<Point> outline(const b2Body& body) {
  const auto& shape = *static_cast<const b2PolygonShape*>(body.GetFixtureList()->GetShape());
  std::vector<Point> points;
  for (const b2Vec2 corner : std::span(shape.m_vertices, shape.m_count)) {
    points.push_back({corner.x, corner.y});
  }
  return points;
}

void addStars(Scene& scene) {
  RandomStream random({});
  for (int star = 0; star < 90; ++star) {
    const Point place{random.uniform(-8, 28), random.uniform(3, 24)};
    scene.add(Disc{place, random.uniform(0.025, 0.06), {Ink::Guide, 0.6}});
  }
}

void addMoon(Scene& scene, std::vector<Point> ground) {
  const Point padLeft = ground[4];
  const Point padRight = ground[6];
  ground.insert(ground.begin(), ground.front() - Point{40, 0});
  ground.push_back(ground.back() + Point{40, 0});
  addGround(scene, std::move(ground));
  for (const double edge : {0.0, double{LanderWorld::width}}) {
    scene.add(Line{{{edge, -10}, {edge, 40}}, {Ink::Limit, 0.6}, 1, Stroke::Dashed});
  }
  scene.add(Block{{padLeft - Point{0, 0.16}, padRight}, {Ink::Goal}});
  for (const Point foot : {padLeft, padRight}) {
    const Point top = foot + Point{0, 1.5};
    scene.add(Polygon{{top, top + Point{0.75, -0.25}, top - Point{0, 0.5}}, {Ink::Goal}});
    scene.add(Line{{foot, top}, {Ink::Structure}, 1.5});
  }
}

/// `jet` is from the nozzle to the flame's tip, in the hull's frame.
void addFlame(Scene& scene, LanderPose::Part hull, Point nozzle, Point jet) {
  const auto tongue = [&](double size, Paint paint) {
    const Point along = size * jet;
    const Point across = 0.2 * Point{-along.y, along.x};
    scene.add(placed({nozzle + 0.6 * across, nozzle + 0.3 * along + across, nozzle + along,
                      nozzle + 0.3 * along - across, nozzle - 0.6 * across},
                     hull, paint));
  };
  tongue(1, {Ink::Flame});
  tongue(0.5, {Ink::Highlight, 0.85});
}

}  // namespace

Scene drawLander(const LanderWorld& world, const LanderPose& pose, Engine engine) {
  // The camera keeps the lander and the pad in view, and closes in as they meet.
  const Point pad{LanderWorld::width / 2, LanderWorld::padLevel};
  const Point lander = pose.hull.origin;
  Scene scene{
      .view = {{std::min(lander.x - 1.8, pad.x - 3.2), std::min(lander.y, pad.y) - 1.6},
               {std::max(lander.x + 1.8, pad.x + 3.2), std::max(lander.y, pad.y + 2) + 1.6}},
  };
  addStars(scene);
  addMoon(scene, world.ground());

  if (engine == Engine::Main) {
    addFlame(scene, pose.hull, {0, -12 * p}, {0, -1.5});
  } else if (engine != Engine::None) {
    const double side = engine == Engine::Left ? 1 : -1;  // "Left" is the way that it pushes.
    addFlame(scene, pose.hull, {side * 14 * p, 14 * p}, {side * 0.9, 0});
  }
  for (int side = 0; side < 2; ++side) {
    scene.add(Capsule{lander, placed(Point{0, 7 * p}, pose.legs[side]), 1.3 * p, {Ink::Structure}});
    scene.add(placed(outline(world.leg(side)), pose.legs[side], {Ink::Structure}));
  }
  scene.add(placed({{-4 * p, -10 * p}, {4 * p, -10 * p}, {6 * p, -14 * p}, {-6 * p, -14 * p}},
                   pose.hull, {Ink::Structure}));
  scene.add(placed(outline(world.hull()), pose.hull, {Ink::Body}));
  addJoint(scene, placed(Point{0, 6 * p}, pose.hull), 6 * p);
  return scene;
}

}  // namespace pfqi
