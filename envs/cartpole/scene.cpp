#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "envs/cartpole/cartpole.hpp"
#include "envs/drawing.hpp"

namespace pfqi {
namespace {

constexpr double upright = std::numbers::pi / 2;
constexpr double halfCart = 0.28;
constexpr double wheelRadius = 0.075;
constexpr double deckHeight = 0.3;

void addTrack(Scene& scene) {
  for (int tick = -9; tick <= 9; ++tick) {
    const double x = tick / 4.0;
    const bool wholeMetre = tick % 4 == 0;
    scene.add(Line{{{x, 0}, {x, wholeMetre ? -0.09 : -0.05}}, {Ink::Guide}});
    if (wholeMetre) {
      scene.add(Label{{x, -0.19}, fmt::format("{} m", tick / 4), {Ink::Guide}});
    }
  }
  // The cart touches a buffer just as its centre passes the limit.
  for (const double side : {-1.0, 1.0}) {
    const double x = side * (Cartpole::positionLimit + halfCart + 0.05);
    scene.add(Block{{{x - 0.05, 0}, {x + 0.05, 0.36}}, {Ink::Limit}, 0.025});
  }
}

/// The whole track in miniature, since the camera shows only a part.
void addOverview(Scene& scene, double camera, double position) {
  constexpr double halfWidth = 0.8;
  const auto at = [&](double share) { return Point{camera + share * halfWidth, -0.42}; };
  scene.add(Capsule{at(-1), at(1), 0.012, {Ink::Guide, 0.6}});
  for (const double end : {-1.0, 1.0}) {
    scene.add(Capsule{at(end) - Point{0, 0.035}, at(end) + Point{0, 0.035}, 0.016, {Ink::Limit}});
  }
  scene.add(Disc{at(position / Cartpole::positionLimit), 0.045, {Ink::Body}});
}

void addAngleLimits(Scene& scene, Point hinge, double angle) {
  constexpr double reach = 1.16 * Cartpole::poleLength;
  constexpr double limit = Cartpole::angleLimit;
  const Ink zone = std::abs(angle) > limit ? Ink::Limit : Ink::Goal;
  scene.add(sector(hinge, reach, upright - limit, upright + limit, {zone, 0.14}));
  for (const double edge : {upright - limit, upright + limit}) {
    scene.add(Line{{hinge, hinge + polar(reach, edge)}, {Ink::Limit, 0.7}, 1, Stroke::Dashed});
  }
}

}  // namespace

Scene Cartpole::draw(const State& state, std::optional<Action> action) {
  // The camera lags, so the cart is seen to move and a buffer comes into view before it is hit.
  const double x = state.position;
  const double camera = 0.87 * x;
  Scene scene{.view = {{camera - 0.95, -0.58}, {camera + 0.95, 1.58}}};
  addHills(scene, 0, 0.75);
  addFloor(scene, 0);
  addTrack(scene);
  addOverview(scene, camera, x);

  const Point hinge{x, deckHeight};
  addAngleLimits(scene, hinge, state.angle);
  scene.add(Capsule{hinge, hinge + polar(poleLength, upright - state.angle), 0.036, {Ink::Limb}});
  scene.add(Block{{{x - halfCart, wheelRadius}, {x + halfCart, deckHeight}}, {Ink::Body}, 0.05});
  addJoint(scene, hinge, 0.055);
  for (const double axle : {x - 0.16, x + 0.16}) {
    addWheel(scene, {axle, wheelRadius}, wheelRadius, x);
  }

  if (action) {
    const double side = std::copysign(1.0, forces[*action]);
    const Point tail{x + side * (halfCart + 0.05), 0.19};
    scene.add(Line{{tail, tail + Point{side * 0.3, 0}}, {Ink::Force}, 2.5, Stroke::Arrow});
  }
  return scene;
}

}  // namespace pfqi
