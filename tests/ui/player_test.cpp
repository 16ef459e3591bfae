#include "ui/viewer/player.hpp"

#include <algorithm>
#include <limits>

#include <QTest>

#include "envs/tasks.hpp"
#include "tests/ui/balancer.hpp"
#include "ui/viewer/q_bars.hpp"

using namespace pfqi;

namespace {

Player waiting(const char* taskName = "cartpole", int stepDivisor = 1) {
  const Task& task = findTask(builtInTasks(), taskName);
  Experiment experiment = task.preset(Preset::Quick);
  experiment.timing.horizon = 100;
  experiment.timing.stepDivisor = stepDivisor;
  return Player(resolve(Subject(task), experiment));
}

Player playing() {
  Player player = waiting();
  for (int arm = 0; arm < 5; ++arm) {
    player.setPolicy(Balancer::policy(arm));
  }
  return player;
}

void wait(Player& player, double seconds) {
  constexpr double frame = 1.0 / 32;
  for (int frames = 0; frames * frame < seconds; ++frames) {
    player.advance(frame);
  }
}

/// Each lane as "learned k/executed k".
QString lanesOf(const Player& player) {
  QStringList lanes;
  for (const Playback& lane : player.lanes()) {
    lanes << QString("%1/%2")
                 .arg(player.arms()[lane.policy().arm].persistence)
                 .arg(lane.persistence());
  }
  return lanes.join(' ');
}

std::vector<double> stateOf(const Playback& lane) {
  const auto state = lane.rollout().simulator().state();
  return {state.begin(), state.end()};
}

}  // namespace

class PlayerTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void playsInRealTimeFromTheFirstPolicy() {
    Player player = waiting();
    wait(player, 1);
    QCOMPARE(player.time(), 0.0);
    player.setPolicy(Balancer::policy(0));
    wait(player, 1);
    QCOMPARE(player.time(), 50.0);
    QCOMPARE(player.lanes()[1].rollout().steps(), 0);

    player.setPolicy(Balancer::policy(2));
    wait(player, 1.0 / 16);
    QCOMPARE(player.lanes()[0].rollout().steps(), 4);
    QCOMPARE(player.lanes()[1].rollout().steps(), 4);
  }

  void slowTasksPlayFasterAndTinyStepsSlower() {
    QCOMPARE(waiting("pendulum").speed(), 1.0);
    QCOMPARE(waiting("acrobot").speed(), 3.0);
    QCOMPARE(waiting("mountain-car").speed(), 20.0);
    QCOMPARE(waiting("cartpole", 100).speed(), 0.25);
  }

  void newsWaitsForTheNextEpisode() {
    Player player = playing();
    wait(player, 1);
    player.setPolicy(Balancer::policy(0, 32));
    player.setAdvised({1, 2});
    wait(player, 1.5);
    QCOMPARE(player.lanes()[0].ending(), "Time limit reached");
    QCOMPARE(player.lanes()[0].policy().iteration, 16);
    QCOMPARE(lanesOf(player), "1/1 4/4");

    wait(player, 1);
    QCOMPARE_LT(player.time(), 50.0);
    QCOMPARE(player.lanes()[0].policy().iteration, 32);
    QCOMPARE(lanesOf(player), "1/1 2/2");
  }

  void theUsersChoiceOutlastsTheAdvice() {
    Player player = playing();
    player.showArm(3);
    player.setAdvised({1, 2});
    player.restart();
    QCOMPARE(lanesOf(player), "1/1 8/8");
    player.showArm(0);
    QCOMPARE(lanesOf(player), "1/1 8/8");
  }

  void theAdvicePlaysBesideTheFirstArm() {
    Player player = playing();
    player.setAdvised({4, 2});
    QCOMPARE(lanesOf(player), "1/1 16/2");
    player.setAdvised({0, 2});
    QCOMPARE(lanesOf(player), "1/1 1/2");
    player.setAdvised({0, 1});
    QCOMPARE(lanesOf(player), "1/1 4/4");
  }

  void theExecutedPersistenceFollowsUntilItIsSetApart() {
    Player player = playing();
    player.setLaneArm(1, 3);
    QCOMPARE(lanesOf(player), "1/1 8/8");
    player.setLanePersistence(1, 3);
    player.setLaneArm(1, 4);
    QCOMPARE(lanesOf(player), "1/1 16/3");
  }

  void lanesShareTheirStart() {
    Player player = playing();
    const std::vector<double> first = stateOf(player.lanes()[0]);
    QCOMPARE(stateOf(player.lanes()[1]), first);
    player.newStart();
    QVERIFY(stateOf(player.lanes()[0]) != first);
    QCOMPARE(stateOf(player.lanes()[1]), stateOf(player.lanes()[0]));
  }

  void aRestartInMidHoldDecidesAfresh() {
    Player player = playing();
    player.step(6);
    player.restart();
    player.step(5);
    const auto holds = player.lanes()[1].holds();
    QCOMPARE(holds.size(), 2U);
    QCOMPARE(holds[0].steps, 4);
    QCOMPARE(holds[1].firstStep, 4);
  }

  void steppingBackAndForthMatchesGoingStraightThere() {
    Player wandering = playing();
    wandering.showArm(3);
    RandomStream random({.seed = 1});
    for (int move = 0; move < 100; ++move) {
      wandering.step(random.below(21) - 10);
      Player direct = playing();
      direct.showArm(3);
      direct.step(static_cast<int>(wandering.time()));
      for (const int lane : {0, 1}) {
        const Playback& actual = wandering.lanes()[lane];
        const Playback& expected = direct.lanes()[lane];
        QCOMPARE(stateOf(actual), stateOf(expected));
        QCOMPARE(actual.rollout().discountedReturn(), expected.rollout().discountedReturn());
        QCOMPARE(actual.ending(), expected.ending());
        QCOMPARE(actual.holds().size(), expected.holds().size());
        QVERIFY(std::ranges::equal(actual.values(), expected.values()));
      }
    }
  }

  void aPushIsPartOfTheEpisodeUntilItIsUndone() {
    Player pushed = playing();
    pushed.step(5);
    const std::vector<double> before = stateOf(pushed.lanes()[1]);
    pushed.push({0.2, 0});
    QCOMPARE(stateOf(pushed.lanes()[1])[3], before[3] + 0.3);
    pushed.step(9);
    const std::vector<double> later = stateOf(pushed.lanes()[1]);
    pushed.step(-8);
    pushed.step(8);
    QCOMPARE(stateOf(pushed.lanes()[1]), later);
    Playback again = pushed.replay(pushed.lanes()[1]);
    again.seek(14);
    QCOMPARE(stateOf(again), later);

    pushed.step(-10);
    pushed.step(1);
    QCOMPARE(stateOf(pushed.lanes()[1]), before);
  }

  void aStartOfAnySizeCanBePlayedAndDrawn() {
    for (const Task& task : builtInTasks()) {
      Player player(resolve(Subject(task), task.preset(Preset::Quick)));
      for (const double size : {1e5, -1e300}) {
        player.startFrom(std::vector(player.spaces().stateNames.size(), size));
        player.setLaneArm(0, static_cast<int>(player.contestants().size()) - 1);
        Playback lane = player.replay(player.lanes()[0]);
        lane.seek(3);
        QCOMPARE_LT(lane.scene(3).shapes.size(), 10'000U);
      }
    }
  }

  void valuesReadWellHoweverCloseTheyAre() {
    const std::vector values{287.125, 287.125 - 3e-9, -std::numeric_limits<double>::infinity(),
                             287.125};
    QCOMPARE(qValueText(values, 0), "287.13");
    QCOMPARE(qValueText(values, 1), "3e-09 less");
    QCOMPARE(qValueText(values, 2), "never tried");
    QCOMPARE(qValueText(values, 3), "the same");
    QCOMPARE(actionsToList(values, 4), std::vector({0, 1, 2, 3}));
    QCOMPARE(actionsToList(values, 3), std::vector({0, 3, 1}));
  }
};

QTEST_GUILESS_MAIN(PlayerTest)
#include "player_test.moc"
