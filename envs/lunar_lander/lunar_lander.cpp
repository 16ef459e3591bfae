#include "envs/lunar_lander/lunar_lander.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "envs/lunar_lander/lander_world.hpp"
#include "envs/physics_preset.hpp"

namespace pfqi {
namespace {

constexpr double stepSeconds = 0.02;
constexpr double halfWidth = LanderWorld::width / 2;
constexpr double halfHeight = LanderWorld::height / 2;

class LanderSimulator final : public Simulator {
 public:
  explicit LanderSimulator(int stepDivisor) : share_(1.0 / stepDivisor) {}

  void reset(RandomStream random) override {
    random_ = random;
    world_ = std::make_unique<LanderWorld>(random_);
    world_->advance(stepSeconds);
    before_ = world_->pose();
    engine_ = Engine::None;
    observe();
  }

  // The reward is the gain in potential, less the fuel. A shorter step burns less of it.
  StepOutcome step(Action action) override {
    const double potentialBefore = potential();
    before_ = world_->pose();
    engine_ = static_cast<Engine>(action);
    world_->fire(engine_, random_, share_);
    world_->advance(share_ * stepSeconds);
    observe();

    if (atRest()) {
      return {100, true};
    }
    if (world_->crashed() || std::abs(state_[0]) >= 1) {
      return {-100, true};
    }
    const double fuel = engine_ == Engine::Main ? 0.3 : engine_ == Engine::None ? 0 : 0.03;
    return {potential() - potentialBefore - share_ * fuel, false};
  }

  void place(StateView state) override {
    const auto at = [&](std::size_t index) { return std::clamp(state[index], -5.0, 5.0); };
    const Point origin{halfWidth * (at(0) + 1),
                       halfHeight * at(1) + LanderWorld::padLevel + LanderWorld::legDrop};
    world_->place({origin, at(4)}, (1 / stepSeconds) * Point{at(2) / halfWidth, at(3) / halfHeight},
                  at(5) / 0.4);
    before_ = world_->pose();
    observe();
  }

  [[nodiscard]] std::span<const double> state() const override { return state_; }
  [[nodiscard]] Scene scene() const override { return sceneDuringStep(1); }

  [[nodiscard]] Scene sceneDuringStep(double fraction) const override {
    const auto between = [&](LanderPose::Part from, LanderPose::Part to) {
      return LanderPose::Part{from.origin + fraction * (to.origin - from.origin),
                              std::lerp(from.angle, to.angle, fraction)};
    };
    const LanderPose now = world_->pose();
    return drawLander(
        *world_,
        {between(before_.hull, now.hull),
         {between(before_.legs[0], now.legs[0]), between(before_.legs[1], now.legs[1])}},
        engine_);
  }

  [[nodiscard]] std::string_view ending() const override {
    return atRest() ? "Landed" : world_->crashed() ? "Crashed" : "Flew out of bounds";
  }

 private:
  [[nodiscard]] bool atRest() const { return !world_->hull().IsAwake(); }

  void observe() {
    const b2Body& hull = world_->hull();
    state_ = {(hull.GetPosition().x - halfWidth) / halfWidth,
              (hull.GetPosition().y - LanderWorld::padLevel - LanderWorld::legDrop) / halfHeight,
              hull.GetLinearVelocity().x * halfWidth * stepSeconds,
              hull.GetLinearVelocity().y * halfHeight * stepSeconds,
              hull.GetAngle(),
              0.4 * hull.GetAngularVelocity(),
              world_->legTouches(0) ? 1.0 : 0.0,
              world_->legTouches(1) ? 1.0 : 0.0};
  }

  [[nodiscard]] double potential() const {
    const auto [x, y, vx, vy, angle, spin, firstLeg, secondLeg] = state_;
    return 10 * (firstLeg + secondLeg) -
           100 * (std::hypot(x, y) + std::hypot(vx, vy) + std::abs(angle));
  }

  double share_;  // Of the task's own step.
  RandomStream random_{{}};
  std::unique_ptr<LanderWorld> world_;
  LanderPose before_;
  Engine engine_ = Engine::None;
  std::array<double, 8> state_{};
};

void adjustPreset(Experiment& experiment) {
  experiment.timing.horizon = 256;
  experiment.timing.gamma = 0.99;
  experiment.learning.iterations = 256;
  // A rougher draft overestimates the return at a small k, and earns less.
  experiment.forest.draftPercent = std::max(experiment.forest.draftPercent, 50);
  spareEpisodes(experiment);
}

}  // namespace

Task lunarLanderTask() {
  return {
      .name = "lunar-lander",
      .title = "LunarLander",
      .summary = "Fire three engines to come to rest between the flags.",
      .stateNames = {"x", "y", "x_velocity", "y_velocity", "angle", "angular_velocity",
                     "right_leg_touches", "left_leg_touches"},
      .actions = ActionSet::named({"idle", "left", "main", "right"}),
      .stepSeconds = stepSeconds,
      .watchedStepsPerSecond = 50,
      .adjustPreset = adjustPreset,
      .makeSimulator =
          [](const Experiment& experiment) {
            return std::make_unique<LanderSimulator>(experiment.timing.stepDivisor);
          },
      .push =
          [](std::span<double> state, Point shove) {
            state[2] += shove.x;
            state[3] += shove.y;
          },
  };
}

}  // namespace pfqi
