#include <numbers>

#include "envs/drawing.hpp"
#include "envs/pendulum/pendulum.hpp"

namespace pfqi {
namespace {

using std::numbers::pi;

constexpr double upright = pi / 2;
constexpr double floorLevel = -1.3;
constexpr double dialRadius = 1.16;
constexpr Point pivot{0, 0};

void addDial(Scene& scene) {
  constexpr double nearlyUpright = 0.16;
  constexpr int ticks = 24;
  for (int tick = 1; tick < ticks; ++tick) {
    const double angle = upright + 2 * pi * tick / ticks;
    const double length = tick % 6 == 0 ? 0.1 : 0.045;
    scene.add(Line{{polar(dialRadius - length, angle), polar(dialRadius, angle)}, {Ink::Guide}});
  }
  const double from = upright - nearlyUpright;
  const double to = upright + nearlyUpright;
  scene.add(sector(pivot, dialRadius, from, to, {Ink::Goal, 0.16}));
  scene.add(Line{arc(pivot, dialRadius, from, to), {Ink::Goal}, 3});
}

}  // namespace

Scene Pendulum::draw(const State& state, std::optional<Action> action) {
  Scene scene{.view = {{-1.28, -1.48}, {1.28, 1.3}}};
  addHills(scene, floorLevel, 0.8);
  addFloor(scene, floorLevel);
  addStand(scene, pivot, floorLevel);
  addDial(scene);

  // A fading wake shows the speed, even in a still picture.
  const double direction = upright + state.angle;
  for (const double seconds : {0.04, 0.08, 0.12}) {
    scene.add(sector(pivot, 1, direction - seconds * state.angularVelocity, direction,
                     {Ink::Limb, 0.12}));
  }
  scene.add(Capsule{pivot, polar(0.96, direction), 0.075, {Ink::Body}});
  addJoint(scene, pivot, 0.125);
  addTorque(scene, pivot, 0.3, direction + pi, action ? torques[*action] : 0);
  return scene;
}

}  // namespace pfqi
