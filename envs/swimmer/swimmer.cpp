#include "envs/swimmer/swimmer.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "envs/locomotion/locomotion.hpp"
#include "envs/physics_preset.hpp"
#include "resources/swimmer.hpp"

namespace pfqi {
namespace {

/// The tiles on the bottom of the pool, which show the motion.
void addPool(Scene& scene, Point camera) {
  constexpr int reach = 9;
  const int column = static_cast<int>(std::round(camera.x));
  const int row = static_cast<int>(std::round(camera.y));
  for (int x = column - reach; x <= column + reach; ++x) {
    for (int y = row - reach; y <= row + reach; ++y) {
      if ((x + y) % 2 == 0) {
        const Point corner{static_cast<double>(x), static_cast<double>(y)};
        scene.add(Block{{corner, corner + Point{1, 1}}, {Ink::Scenery, 0.55}});
      }
    }
  }
  for (int x = column - reach; x <= column + reach; ++x) {
    scene.add(
        Label{{static_cast<double>(x), camera.y - 1.55}, fmt::format("{} m", x), {Ink::Guide}});
  }
  scene.add(
      Line{{camera + Point{0.7, 1.5}, camera + Point{1.5, 1.5}}, {Ink::Goal}, 2.5, Stroke::Arrow});
}

Scene draw(const Pose& pose, Creature::Numbers controls) {
  const Point camera = 0.5 * (pose.motors[0] + pose.motors[1]);
  Scene scene{.view = {camera - Point{1.75, 1.75}, camera + Point{1.75, 1.75}}};
  addPool(scene, camera);
  for (std::size_t link = pose.links.size(); link-- > 0;) {
    Capsule shape = pose.links[link];
    shape.paint.ink = link == 0 ? Ink::Body : Ink::Limb;
    scene.add(shape);
  }
  addMotors(scene, pose, controls, 0.085);
  return scene;
}

void adjustPreset(Experiment& experiment) {
  experiment.timing.horizon = 256;
  experiment.timing.gamma = std::sqrt(0.99);
  experiment.learning.iterations = 128;
  experiment.learning.layout = Layout::Joint;
  spareEpisodes(experiment);
  // Older shapes double the estimated return here, and cost a quarter of the real one.
  experiment.forest.regrowEvery = std::min(experiment.forest.regrowEvery, 2);
}

}  // namespace

Task swimmerTask() {
  static const Creature swimmer{
      .xml = resources::swimmer,
      .timeStep = 0.01,
      .frameSkip = 4,
      .startNoise = 0.1,
      .hiddenJoints = {"forward", "sideways"},
      .rootJoints = {"heading"},
      .motorJoints = {"front", "rear"},
      .controlCost = 0.0001,
      .ending = [](Creature::Numbers, Creature::Numbers) { return std::string_view(); },
      .up = UpAxis::Y,
      .draw = draw,
  };
  return locomotionTask({.name = "swimmer",
                         .title = "Swimmer",
                         .summary = "Bend two joints to swim to the right through a thick fluid.",
                         .adjustPreset = adjustPreset},
                        swimmer);
}

}  // namespace pfqi
