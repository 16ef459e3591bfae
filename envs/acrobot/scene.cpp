#include <numbers>

#include "envs/acrobot/acrobot.hpp"
#include "envs/drawing.hpp"

namespace pfqi {
namespace {

constexpr double down = -std::numbers::pi / 2;
constexpr double floorLevel = -2.3;
constexpr Point shoulder{0, 0};

void addGoal(Scene& scene) {
  constexpr double far = 15;
  constexpr double height = Acrobot::goalHeight;
  scene.add(Block{{{-far, height}, {far, far}}, {Ink::Goal, 0.11}});
  scene.add(Line{{{-far, height}, {far, height}}, {Ink::Goal}, 1.5, Stroke::Dashed});
  scene.add(Label{{-1.6, height + 0.25}, "goal", {Ink::Goal}});
}

}  // namespace

Scene Acrobot::draw(const State& state, std::optional<Action> action) {
  Scene scene{.view = {{-2.15, -2.6}, {2.15, 2.05}}};
  addHills(scene, floorLevel, 1.35);
  addFloor(scene, floorLevel);
  addGoal(scene);
  addStand(scene, shoulder, floorLevel);

  const double forearm = down + state.shoulder + state.elbow;
  const Point elbow = polar(1, down + state.shoulder);
  const Point tip = elbow + polar(1, forearm);
  scene.add(Capsule{shoulder, elbow, 0.115, {Ink::Body}});
  scene.add(Capsule{elbow, tip, 0.095, {Ink::Limb}});
  scene.add(Disc{tip, 0.13, {tip.y > goalHeight ? Ink::Goal : Ink::Body}});
  addJoint(scene, shoulder, 0.14);
  addJoint(scene, elbow, 0.15);
  addTorque(scene, elbow, 0.42, forearm, action ? torques[*action] : 0);
  return scene;
}

}  // namespace pfqi
