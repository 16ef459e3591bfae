#include "core/simulator/rollout.hpp"

#include <cmath>

#include <QTest>

#include "core/task/task.hpp"

using namespace pfqi;

namespace {

constexpr int never = -1;
const RandomStream anyStart({});

/// Pays 1, 2, 4 and so on. Its state is the number of steps taken.
class Doubling : public Simulator {
 public:
  explicit Doubling(int lastStep) : lastStep_(lastStep) {}

  void reset(RandomStream /*random*/) override { steps_ = 0; }
  StepOutcome step(Action /*action*/) override {
    ++steps_;
    return {.reward = std::exp2(steps_ - 1), .terminal = steps_ == lastStep_};
  }
  [[nodiscard]] std::span<const double> state() const override { return {&steps_, 1}; }
  [[nodiscard]] Scene scene() const override { return {}; }

 private:
  int lastStep_;
  double steps_ = 0;
};

Rollout doubling(int persistence, int horizon, int lastStep = never, int stepDivisor = 1) {
  Task task;
  task.makeSimulator = [=](const Experiment&) { return std::make_unique<Doubling>(lastStep); };
  Experiment experiment;
  experiment.timing.horizon = horizon;
  experiment.timing.stepDivisor = stepDivisor;
  experiment.timing.gamma = std::pow(0.5, stepDivisor);
  return {task.environment(experiment), persistence, anyStart};
}

/// Each action is the step at which it was chosen.
QList<Action> play(Rollout& rollout, int mostSteps = 100) {
  QList<Action> actions;
  while (!rollout.finished() && actions.size() < mostSteps) {
    actions.append(rollout.step([](auto state) { return static_cast<Action>(state[0]); }).action);
  }
  return actions;
}

}  // namespace

class RolloutTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void discountsEachHeldStep() {
    Rollout rollout = doubling(3, 3);
    QCOMPARE(play(rollout), QList({0, 0, 0}));
    QCOMPARE(rollout.discountedReturn(), 3.0);
  }

  void endsInTheMiddleOfAHold() {
    Rollout rollout = doubling(3, 3, 2);
    QCOMPARE(play(rollout), QList({0, 0}));
    QCOMPARE(rollout.discountedReturn(), 2.0);
  }

  void theHorizonCutsTheLastHoldShort() {
    Rollout rollout = doubling(4, 10);
    QCOMPARE(play(rollout), QList({0, 0, 0, 0, 4, 4, 4, 4, 8, 8}));
  }

  void aRestartDecidesAfresh() {
    Rollout rollout = doubling(4, 10);
    play(rollout, 6);
    rollout.restart(anyStart);
    QCOMPARE(play(rollout, 5), QList({0, 0, 0, 0, 4}));
    QCOMPARE(rollout.discountedReturn(), 5.0);
  }

  void aDividedStepStretchesTheHorizonAndTheDiscount() {
    Rollout rollout = doubling(1, 3, never, 2);
    QCOMPARE(play(rollout).size(), 6);
    QCOMPARE(rollout.discountedReturn(), 6.0);
  }
};

QTEST_GUILESS_MAIN(RolloutTest)
#include "rollout_test.moc"
