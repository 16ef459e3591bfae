#pragma once

#include <limits>
#include <span>
#include <string>
#include <vector>

#include "core/task/task.hpp"
#include "envs/locomotion/mujoco_world.hpp"

namespace pfqi {

/// A jointed body that is rewarded for moving along x, as in Gymnasium's MuJoCo tasks:
///   reward = bonus + forward velocity - controlCost * sum(u^2),   with each u in {-1, 0, 1}.
struct Creature {
  using Numbers = std::span<const double>;

  std::string_view xml;
  double timeStep = 0;  ///< The engine's, in seconds.
  int frameSkip = 1;    ///< The engine's steps in one of the task's.
  double startNoise = 0;

  // In the order of the model. The state is every position that is not hidden, then every velocity.
  std::vector<std::string> hiddenJoints;
  std::vector<std::string> rootJoints;
  std::vector<std::string> motorJoints;
  double observedSpeedLimit = std::numeric_limits<double>::infinity();

  double bonus = 0;
  double controlCost = 0;
  /// Why the episode ends in this state; empty if it goes on.
  std::string_view (*ending)(Numbers positions, Numbers velocities);

  UpAxis up = UpAxis::Z;
  Scene (*draw)(const Pose& pose, Numbers controls);
};

/// Gives a task the creature's state, actions, step and simulator. The creature must outlive it.
Task locomotionTask(Task task, const Creature& creature);

class LocomotionSimulator final : public Simulator {
 public:
  LocomotionSimulator(const Creature& creature, ActionSet actions, int stepDivisor);

  /// For replaying steps that were recorded elsewhere.
  void startFrom(Creature::Numbers positions, Creature::Numbers velocities);

  void reset(RandomStream random) override;
  StepOutcome step(Action action) override;
  void place(StateView state) override;
  [[nodiscard]] std::span<const double> state() const override { return observation_; }
  [[nodiscard]] Scene scene() const override { return sceneDuringStep(1); }
  [[nodiscard]] Scene sceneDuringStep(double fraction) const override;
  [[nodiscard]] std::string_view ending() const override { return ending_; }

 private:
  void begin();
  void observe();

  const Creature& creature_;
  ActionSet actions_;
  double stepSeconds_;
  MujocoWorld world_;

  std::vector<double> before_;  // Positions, on either side of the last step.
  std::vector<double> now_;
  std::vector<double> controls_;
  std::vector<double> observation_;
  std::string_view ending_;
};

/// A side view of something that walks, whose torso must stay above `lowestHeight`.
Scene drawOnGround(const Pose& pose, Creature::Numbers controls, double lowestHeight);
/// A joint and an arrow for each motor. A positive control turns its link anticlockwise.
void addMotors(Scene& scene, const Pose& pose, Creature::Numbers controls, double jointRadius);

}  // namespace pfqi
