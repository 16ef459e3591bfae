#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>

#include <QFile>
#include <QTest>
#include <QTextStream>

#include "envs/acrobot/acrobot.hpp"
#include "envs/cartpole/cartpole.hpp"
#include "envs/equation_simulator.hpp"
#include "envs/mountain_car/mountain_car.hpp"
#include "envs/pendulum/pendulum.hpp"

using namespace pfqi;
using std::numbers::pi;

namespace {

/// A state as its numbers, in the order of Gymnasium's.
template <class Model>
using Numbers = std::array<double, sizeof(typename Model::State) / sizeof(double)>;

double next(QTextStream& row) {
  double value = 0;
  row >> value;
  return value;
}

template <class Model>
void checkStep(QTextStream& row) {
  Numbers<Model> numbers{};
  std::ranges::generate(numbers, [&] { return next(row); });
  const auto state = std::bit_cast<typename Model::State>(numbers);
  const auto action = static_cast<Action>(next(row));

  const auto after = Model::advance(state, action, Model::stepSeconds);
  for (const double value : std::bit_cast<Numbers<Model>>(after)) {
    QCOMPARE_LT(std::abs(value - next(row)), 1e-11);
  }
  EquationSimulator<Model> simulator(Model::stepSeconds);
  simulator.startFrom(state);
  const StepOutcome outcome = simulator.step(action);
  for (const double value : simulator.state()) {
    QCOMPARE_LT(std::abs(value - next(row)), 1e-6);
  }
  QCOMPARE_LT(std::abs(outcome.reward - next(row)), 1e-8);
  QCOMPARE(outcome.terminal, next(row) == 1);
  QCOMPARE(row.status(), QTextStream::Ok);
}

template <class Model>
void checkRecordedSteps() {
  QFile file(QFINDTESTDATA(QString::fromStdString("golden/" + Model::task().name + ".txt")));
  QVERIFY(file.open(QIODevice::ReadOnly));
  const QByteArrayList lines = file.readAll().trimmed().split('\n').mid(1);
  QCOMPARE_GT(lines.size(), 10);
  for (const QByteArray& line : lines) {
    QTextStream row(line);
    checkStep<Model>(row);
    QVERIFY2(!QTest::currentTestFailed(), line.constData());
  }
}

/// Starts stay within the bounds, and come close to both.
template <class Model>
void checkStarts(const Numbers<Model>& low, const Numbers<Model>& high) {
  RandomStream random({.seed = 1});
  for (std::size_t part = 0; part < low.size(); ++part) {
    std::array<double, 500> draws{};
    std::ranges::generate(
        draws, [&] { return std::bit_cast<Numbers<Model>>(Model::start(random))[part]; });
    const auto [least, most] = std::ranges::minmax(draws);
    QVERIFY(low[part] <= least && most <= high[part]);
    QCOMPARE_GE(most - least, 0.95 * (high[part] - low[part]));
  }
}

}  // namespace

class ClassicControlTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void cartpoleStepsAsGymnasium() { checkRecordedSteps<Cartpole>(); }
  void mountainCarStepsAsGymnasium() { checkRecordedSteps<MountainCar>(); }
  void pendulumStepsAsGymnasium() { checkRecordedSteps<Pendulum>(); }
  void acrobotStepsAsGymnasium() { checkRecordedSteps<Acrobot>(); }

  void startsFillGymnasiumsRanges() {
    checkStarts<Cartpole>({-0.05, -0.05, -0.05, -0.05}, {0.05, 0.05, 0.05, 0.05});
    checkStarts<MountainCar>({-0.6, 0}, {-0.4, 0});
    checkStarts<Pendulum>({-pi, -1}, {pi, 1});
    checkStarts<Acrobot>({-0.1, -0.1, -0.1, -0.1}, {0.1, 0.1, 0.1, 0.1});
  }

  void speedLimitsThatTheRecordingsMissHold() {
    QCOMPARE(MountainCar::advance({-0.6, 0.07}, 2, 1).velocity, 0.07);
    const Acrobot::State fast = Acrobot::advance({0, 0, 20, -40}, 1, 1e-4);
    QCOMPARE(fast.shoulderVelocity, 4 * pi);
    QCOMPARE(fast.elbowVelocity, -9 * pi);
  }

  void cartpoleSaysWhichLimitEndedIt() {
    QCOMPARE(Cartpole::ending({.angle = -0.21}), "The pole fell");
    QCOMPARE(Cartpole::ending({.position = 2.41}), "Ran off the track");
  }

  void mountainCarsQuickBatchIsLargerThanThePapers() {
    QCOMPARE(MountainCar::task().preset(Preset::Paper).collection.episodes, 20);
    const Experiment quick = MountainCar::task().preset(Preset::Quick);
    QCOMPARE(quick.collection.episodes, 200);
    QCOMPARE(quick.persistences.back(), 64);
  }
};

QTEST_GUILESS_MAIN(ClassicControlTest)
#include "classic_control_test.moc"
