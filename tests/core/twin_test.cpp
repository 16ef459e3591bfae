// Twins of plants whose equations are known.

#include "core/twin/twin.hpp"

#include <set>

#include <QTest>

#include "core/base/parallel.hpp"
#include "core/twin/twin_simulator.hpp"
#include "core/twin/twins.hpp"
#include "tests/support/input_errors.hpp"
#include "tests/support/plants.hpp"
#include "tests/support/train.hpp"

namespace pfqi {
namespace {

using namespace test;

//   s' = transition s + gain u + noise, where u is -1 or 1
constexpr std::array<std::array<double, 2>, 2> transition{{{0.9, 0.2}, {-0.1, 0.7}}};
constexpr std::array gain{0.1, 0.5};
constexpr std::array noise{0.05, 0.2};

Plant linearPlant() {
  return {{{"x", "y"}, ActionSet::grid({{-1, 1}})},
          [](RandomStream& random) {
            return PlantState{normal(random), normal(random)};
          },
          [](PlantState& state, Action action, RandomStream& random) {
            const PlantState before = state;
            for (const int row : {0, 1}) {
              state[row] = transition[row][0] * before[0] + transition[row][1] * before[1] +
                           gain[row] * (2 * action - 1) + noise[row] * normal(random);
            }
            return StepOutcome{-state[0] * state[0]};
          }};
}

Twins twinsOf(const Plant& plant, const Batch& batch, bool learns = false) {
  return fitTwins(
      batch, plant.spaces,
      {.learns = learns, .behaviour = surveyBehaviour(batch, {}), .horizon = 30, .gamma = 0.9}, {});
}

/// The mean over the members, with no past.
Eigen::ArrayXd expectedNext(const Twin& twin, const PlantState& state, Action action) {
  Eigen::ArrayXd mean = Eigen::ArrayXd::Zero(std::ssize(state));
  for (int member = 0; member < Dynamics::members; ++member) {
    mean += twin.dynamics().next(member, Trajectory(state), action, nullptr) / Dynamics::members;
  }
  return mean;
}

/// What each part of the twins does, as numbers.
std::vector<double> conductOf(const Twins& twins, const Spaces& spaces) {
  const Judge judge{JudgeKind::Twin, environmentOf(twins.judging, spaces, 30, 0.9)};
  std::vector<double> numbers =
      judge.play(controllerPolicy(twins), 1, {Purpose::Race, 0, 0, 8}, {});
  const Batch imagined = imagineBatch(*twins.learning, spaces.actions, 5, 1, 0, {}).batch;
  numbers.insert(numbers.end(), imagined.stateValues.begin(), imagined.stateValues.end());
  return numbers;
}

}  // namespace

class TwinTest : public QObject {
  Q_OBJECT

  const Batch roomLog_ = record(room(), exploring(thermostat()), {.rows = 600});
  Twins roomTwins_;

 private Q_SLOTS:
  void initTestCase() {
    withThreads(3, [&] { roomTwins_ = twinsOf(room(), roomLog_, true); });
  }

  void aLinearPlantsCoefficientsAndNoiseAreRecovered() {
    const Twins twins =
        twinsOf(linearPlant(), record(linearPlant(), uniformPolicy(2), {.rows = 3000}));
    const Twin& twin = *twins.judging;
    QVERIFY(twins.check.passed);

    const Eigen::ArrayXd byX = expectedNext(twin, {0.5, 0}, 0) - expectedNext(twin, {-0.5, 0}, 0);
    const Eigen::ArrayXd byY = expectedNext(twin, {0, 0.5}, 1) - expectedNext(twin, {0, -0.5}, 1);
    const Eigen::ArrayXd up = expectedNext(twin, {0, 0}, 1);
    const Eigen::ArrayXd down = expectedNext(twin, {0, 0}, 0);
    constexpr int draws = 4000;
    Eigen::ArrayXd variance = Eigen::ArrayXd::Zero(2);
    RandomStream random({.seed = 1});
    for (int draw = 0; draw < draws; ++draw) {
      const Trajectory& past = twin.visits()[draw % twin.visits().size()];
      variance += (twin.dynamics().next(0, past, draw % 2, &random) -
                   twin.dynamics().next(0, past, draw % 2, nullptr))
                      .square() /
                  draws;
    }
    for (const int row : {0, 1}) {
      COMPARE_WITHIN(byX[row], transition[row][0], noise[row] / 5);
      COMPARE_WITHIN(byY[row], transition[row][1], noise[row] / 5);
      COMPARE_WITHIN(up[row], gain[row], noise[row] / 5);
      COMPARE_WITHIN(down[row], -gain[row], noise[row] / 5);
      COMPARE_WITHIN(std::sqrt(variance[row]), noise[row], noise[row] / 10);
    }
  }

  void aSetpointKeepsToItsScheduleButASwitchThatActionsMoveDoesNot() {
    const Plant plant{{{"setpoint", "float switch"}, ActionSet::named({"fill", "drain"})},
                      [](RandomStream&) {
                        return PlantState{60, 0};
                      },
                      [](PlantState& state, Action action, RandomStream& random) {
                        state[0] = random.uniform() < 0.02 ? 55 + 5 * random.below(3) : state[0];
                        state[1] = random.uniform() < 0.08 ? 1 - action : state[1];
                        return StepOutcome{state[1]};
                      }};
    const Twins twins = twinsOf(plant, record(plant, uniformPolicy(2), {.rows = 4000}));
    const Environment environment = environmentOf(twins.judging, plant.spaces, 1000, 0.9);
    std::array<std::vector<double>, 2> setpoints;
    std::array<double, 2> switches{};
    for (const Action action : {0, 1}) {
      const auto simulator = environment.makeSimulator();
      simulator->reset(RandomStream({.seed = 1}));
      for (int step = 0; step < 1000; ++step) {
        simulator->step(action);
        setpoints.at(action).push_back(simulator->state()[0]);
        switches.at(action) += simulator->state()[1] / 1000;
      }
    }
    QVERIFY(setpoints[0] == setpoints[1]);
    QVERIFY(std::set(setpoints[0].begin(), setpoints[0].end()) == (std::set{55.0, 60.0, 65.0}));
    QCOMPARE_GT(switches[0] - switches[1], 0.5);
  }

  void theDepthCoversADeadTime() {
    for (const int deadTime : {0, 3, 7, 12}) {
      const Batch batch = record(room(deadTime), wandering(2, 3));
      const Excerpt rows(batch, batch.transitions.size(), RandomStream({}));
      const int depth = Dynamics::suitableForm(Encoding(rows), rows, 1, {}).history.depth();
      QCOMPARE_GE(depth, deadTime);
      QVERIFY(deadTime > 0 || depth <= 2);
    }
  }

  void theSurveyTellsHowActionsWereChosen_data() {
    QTest::addColumn<Policy>("policy");
    QTest::addColumn<QString>("kind");
    QTest::newRow("coin flips") << uniformPolicy(2) << "random";
    QTest::newRow("held coin flips") << wandering(2, 5) << "random";
    QTest::newRow("exploring relay") << exploring(thermostat(20, 20)) << "exploring";
    QTest::newRow("exploring thermostat") << exploring(thermostat()) << "exploring";
    QTest::newRow("mostly dither") << exploring(thermostat(20, 20), 0.7) << "exploring";
    QTest::newRow("exploring one action") << exploring(thermostat(0, 0), 0.2) << "exploring";
    QTest::newRow("relay") << thermostat(20, 20) << "fixed";
    QTest::newRow("thermostat") << thermostat() << "fixed";
    QTest::newRow("one action") << thermostat(0, 0) << "fixed";
  }

  void theSurveyTellsHowActionsWereChosen() {
    QFETCH(Policy, policy);
    QFETCH(QString, kind);
    for (int seed = 1; seed <= 20; ++seed) {
      const Behaviour found =
          surveyBehaviour(record(room(), policy, {3000, seed % 2 == 0 ? 100 : 3000, seed}), {});
      QVERIFY2(kind.toStdString() == found.kindName() && found.formsTrajectories,
               fmt::format("{} with seed {}", found.kindName(), seed).c_str());
    }
  }

  // With no next states in the file, each row's is taken from the row after it.
  void aTwinOfShuffledRowsFailsItsCheck() {
    QVERIFY(roomTwins_.check.passed);
    Batch batch = shuffled(roomLog_);
    for (std::size_t row = 0; row + 1 < batch.transitions.size(); ++row) {
      batch.transitions[row].next = batch.transitions[row + 1].state;
    }
    batch.transitions.pop_back();
    QVERIFY(surveyBehaviour(batch, {}).formsTrajectories);
    QVERIFY(!twinsOf(room(), batch).check.passed);
  }

  void theCopyOfTheControllerEarnsWhatTheLogDid() {
    const TwinCheck::LoggedReturn returns = roomTwins_.check.loggedReturn.value();
    const double truth = trueReturn(room(), exploring(thermostat()), 0.9, returns.steps);
    COMPARE_WITHIN(returns.logged.mean, truth, 0.2 * -truth);
    COMPARE_WITHIN(returns.copied.mean, truth, 0.2 * -truth);
  }

  void onlyTheLoggedControllerLeavesTheDataForFree() {
    QVERIFY(controllerPolicy(roomTwins_).keptToData);
    // The log's worst reward is at its warm edge, so the charge shows at the cold one.
    const Batch batch = record(room(), exploring(thermostat(19.5, 26)), {.rows = 1000});
    const Judge judge{JudgeKind::Twin,
                      environmentOf(twinsOf(room(), batch).judging, room().spaces, 60, 1)};
    Policy cooling = thermostat(0, 0);
    const double charged = estimateMean(judge.play(cooling, 1, {Purpose::Race, 0, 0, 8}, {})).mean;
    cooling.keptToData = true;
    QVERIFY(estimateMean(judge.play(cooling, 1, {Purpose::Race, 0, 0, 8}, {})).mean >
            0.9 * charged);
  }

  void aFormulaIsUsedOnlyIfItGivesTheLoggedRewards() {
    const Excerpt rows(roomLog_, 1000, RandomStream({.seed = 1}));
    Trajectory farOut(PlantState{90});
    farOut.append(heat, PlantState{100});
    const auto rewardBy = [&](const char* formula) {
      return KnownRules({.reward = formula}, room().spaces, rows).reward(farOut);
    };
    QCOMPARE(rewardBy("-abs(next(temperature) - 20)").value(), -80.0);
    QVERIFY(!rewardBy("-abs(next(temperature) - 25)"));
    QVERIFY(!rewardBy("-abs(next(temperature) - unlogged)"));
  }

  void oneThreadFitsTheSameTwins() {
    Twins alone;
    withThreads(1, [&] { alone = twinsOf(room(), roomLog_, true); });
    QVERIFY(encodeTwins(alone) == encodeTwins(roomTwins_));
    QVERIFY(expectedNext(*alone.learning, {20}, heat)[0] !=
            expectedNext(*alone.judging, {20}, heat)[0]);
  }

  void storedTwinsActAsTheyDid() {
    const std::vector<std::uint8_t> bytes = encodeTwins(roomTwins_);
    const Twins decoded = decodeTwins(bytes, room().spaces);
    QVERIFY(encodeTwins(decoded) == bytes);
    QCOMPARE(conductOf(decoded, room().spaces), conductOf(roomTwins_, room().spaces));
  }

  void damagedTwinsAreRefusedOrStillPlay() {
    const Spaces spaces = room().spaces;
    const std::vector<std::uint8_t> bytes = encodeTwins(roomTwins_);
    VERIFY_REFUSED(decodeTwins(bytes, linearPlant().spaces), "Its twin is damaged");
    VERIFY_REFUSED(decodeTwins(bytes, {spaces.stateNames, numberedActions(3)}), "is damaged");
    for (std::size_t part = 0; part < 20; ++part) {
      VERIFY_REFUSED(decodeTwins({bytes.data(), bytes.size() * part / 20}, spaces), "is damaged");
    }

    // A change within a number need not show.
    RandomStream random({.seed = 1});
    int refused = 0;
    for (int trial = 0; trial < 300; ++trial) {
      std::vector<std::uint8_t> changed = bytes;
      changed[random.below(static_cast<int>(bytes.size()))] ^=
          static_cast<std::uint8_t>(1 + random.below(255));
      refused += inputErrorOf([&] { conductOf(decodeTwins(changed, spaces), spaces); }) ==
                         "Its twin is damaged."
                     ? 1
                     : 0;
    }
    QCOMPARE_GT(refused, 10);
  }
};

}  // namespace pfqi

QTEST_GUILESS_MAIN(pfqi::TwinTest)
#include "twin_test.moc"
