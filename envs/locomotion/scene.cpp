#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "envs/drawing.hpp"
#include "envs/locomotion/locomotion.hpp"

namespace pfqi {
namespace {

constexpr std::size_t linksInLeg = 3;

void addDistanceMarks(Scene& scene, double camera) {
  const int nearest = static_cast<int>(std::round(4 * camera));
  for (int tick = nearest - 16; tick <= nearest + 16; ++tick) {
    const double x = tick / 4.0;
    const bool labelled = tick % 2 == 0;
    scene.add(Line{{{x, 0}, {x, labelled ? -0.08 : -0.045}}, {Ink::Guide}});
    if (labelled) {
      scene.add(Label{{x, -0.16}, fmt::format("{} m", x), {Ink::Guide}});
    }
  }
}

}  // namespace

void addMotors(Scene& scene, const Pose& pose, Creature::Numbers controls, double jointRadius) {
  for (const Point motor : pose.motors) {
    addJoint(scene, motor, jointRadius);
  }
  for (std::size_t motor = 0; motor < controls.size(); ++motor) {
    // A second leg's arrows go behind the joints, clear of the first one's.
    const double side = motor < linksInLeg ? 0 : std::numbers::pi;
    addTorque(scene, pose.motors[motor], 3.6 * jointRadius, side, controls[motor], 0.3);
  }
}

Scene drawOnGround(const Pose& pose, Creature::Numbers controls, double lowestHeight) {
  const Capsule& torso = pose.links.front();
  const double camera = (pose.motors.front().x + pose.motors[linksInLeg - 1].x) / 2;
  Scene scene{.view = {{camera - 0.8, -0.28}, {camera + 0.8, 1.72}}};
  addHills(scene, 0, 0.6);
  addFloor(scene, 0);
  addDistanceMarks(scene, camera);
  scene.add(Line{{{camera - 4, lowestHeight}, {camera + 4, lowestHeight}},
                 {Ink::Limit, 0.6},
                 1,
                 Stroke::Dashed});

  for (std::size_t link = pose.links.size(); link-- > 0;) {
    Capsule shape = pose.links[link];
    shape.paint.ink = link > linksInLeg ? Ink::Limb : Ink::Body;
    scene.add(shape);
  }
  // The height that counts is that of the torso's centre.
  scene.add(Disc{0.5 * (torso.from + torso.to), 0.022, {Ink::Highlight}});
  addMotors(scene, pose, controls, 0.04);
  return scene;
}

}  // namespace pfqi
