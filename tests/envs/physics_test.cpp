#include <cmath>
#include <filesystem>

#include <QDir>
#include <QTest>

#include "core/base/parallel.hpp"
#include "core/base/statistics.hpp"
#include "core/csv/csv_file.hpp"
#include "core/simulator/rollout.hpp"
#include "envs/locomotion/locomotion.hpp"
#include "envs/tasks.hpp"
#include "tests/support/files.hpp"

namespace pfqi {
namespace {

struct Locomotion {
  explicit Locomotion(const QString& name)
      : task(findTask(builtInTasks(), name.toStdString())),
        owner(task.makeSimulator(task.preset(Preset::Quick))) {}

  const Task& task;
  std::unique_ptr<Simulator> owner;
  LocomotionSimulator& simulator = dynamic_cast<LocomotionSimulator&>(*owner);
};

/// Steps on from each recorded row that follows the one before, and otherwise starts from it.
void replay(const QString& name, const std::string& path, double tolerance) {
  Locomotion body(name);
  const CsvFile file(path);
  int steps = 0;
  double lastTime = -2;
  JobControl control;
  file.forEachRow(
      [&](const CsvRow& row) {
        const auto columns = [&](std::string_view prefix) {
          std::vector<double> values;
          for (std::size_t column = 0; column < row.cells.size(); ++column) {
            if (file.header()[column].starts_with(prefix)) {
              values.push_back(file.number(row[column]));
            }
          }
          return values;
        };
        if (const double time = file.number(row[1]); std::exchange(lastTime, time) + 1 != time) {
          body.simulator.startFrom(columns("qpos"), columns("qvel"));
          return;
        }
        ++steps;
        const auto action = static_cast<Action>(columns("action")[0]);
        QCOMPARE(body.task.actions.controls(action), columns("u"));
        const StepOutcome outcome = body.simulator.step(action);
        const std::vector<double> observed = columns("obs");
        QCOMPARE(body.simulator.state().size(), observed.size());
        for (std::size_t i = 0; i < observed.size(); ++i) {
          QCOMPARE_LT(std::abs(body.simulator.state()[i] - observed[i]), tolerance);
        }
        QCOMPARE_LT(std::abs(outcome.reward - columns("reward")[0]), tolerance);
        QCOMPARE(outcome.terminal, columns("terminated")[0] == 1);
      },
      control);
  QCOMPARE_GE(steps, 8);
}

/// Whether a mean of many episodes is within three standard errors of one of `recorded` episodes.
bool agrees(std::span<const double> samples, double mean, double deviation, int recorded) {
  const double error =
      deviation * std::sqrt(1.0 / recorded + 1.0 / static_cast<double>(samples.size()));
  qInfo("ours %.2f, recorded %.2f, standard error %.2f", estimateMean(samples).mean, mean, error);
  return std::abs(estimateMean(samples).mean - mean) < 3 * error;
}

}  // namespace

class PhysicsTest : public QObject {
  Q_OBJECT

  static void addCreatures() {
    QTest::addColumn<QString>("name");
    QTest::addColumn<double>("tolerance");
    QTest::newRow("swimmer") << "swimmer" << 1e-6;
    QTest::newRow("hopper") << "hopper" << 1e-4;
    QTest::newRow("walker2d") << "walker2d" << 1e-6;
  }

 private Q_SLOTS:
  void replaysRecordedSteps_data() { addCreatures(); }
  void replaysRecordedSteps() {
    QFETCH(QString, name);
    QFETCH(double, tolerance);
    replay(name, QFINDTESTDATA("golden/" + name + ".csv").toStdString(), tolerance);
  }

  void replaysWholeEpisodes_data() { addCreatures(); }
  void replaysWholeEpisodes() {
    if (!std::filesystem::exists(test::publicFile("../golden"))) {
      QSKIP("There is no folder of whole recordings beside PFQI_PUBLIC_DATA");
    }
    QFETCH(QString, name);
    QFETCH(double, tolerance);
    replay(name, test::publicFile("../golden/" + name.toStdString() + ".csv"), tolerance);
  }

  void anEngineFailureIsAnErrorAndLeavesNoFile() {
    const test::Files files;
    const QString before = QDir::currentPath();
    QDir::setCurrent(QString::fromStdString(files.path("")));
    Locomotion hopper("hopper");
    hopper.simulator.startFrom(std::vector(6, std::nan("")), std::vector(6, 0.0));
    QVERIFY_THROWS_EXCEPTION(SimulationError, hopper.simulator.step(0));
    QVERIFY_THROWS_EXCEPTION(SimulationError, MujocoWorld("<mujoco><nothing/></mujoco>", 0.01));
    QDir::setCurrent(before);
    QVERIFY(std::filesystem::is_empty(files.path("")));

    hopper.simulator.reset(RandomStream({}));
    QVERIFY(std::isfinite(hopper.simulator.step(0).reward));
  }

  // Recorded from Gymnasium 1.2.3, with gamma = 0.99 and at most 256 steps.
  void landerMatchesRecordedStatistics_data() {
    QTest::addColumn<int>("actions");
    QTest::addColumn<int>("persistence");
    QTest::addColumn<int>("recorded");
    QTest::addColumn<QPointF>("length");  // Mean and standard deviation.
    QTest::addColumn<QPointF>("earned");
    QTest::newRow("idle") << 1 << 1 << 500 << QPointF(69.82, 12.31) << QPointF(-78.54, 20.76);
    QTest::newRow("uniform") << 4 << 1 << 500 << QPointF(92.51, 20.62) << QPointF(-92.02, 55.54);
    QTest::newRow("held 8") << 4 << 8 << 300 << QPointF(91.56, 28.44) << QPointF(-170.56, 94.21);
    QTest::newRow("held 64") << 4 << 64 << 300 << QPointF(89.85, 46.97) << QPointF(-291.71, 146.57);
  }
  void landerMatchesRecordedStatistics() {
    QFETCH(int, actions);
    QFETCH(int, persistence);
    QFETCH(int, recorded);
    QFETCH(QPointF, length);
    QFETCH(QPointF, earned);
    const Task& task = findTask(builtInTasks(), "lunar-lander");
    std::vector<double> lengths(500);
    std::vector<double> returns(500);
    parallelFor(returns.size(), [&](std::size_t episode) {
      RandomStream draws({.purpose = Purpose::Behaviour, .index = episode});
      Rollout rollout(task.environment(task.preset(Preset::Paper)), persistence,
                      RandomStream({.index = episode}));
      while (!rollout.finished()) {
        rollout.step([&](auto /*state*/) { return draws.below(actions); });
      }
      lengths[episode] = rollout.steps();
      returns[episode] = rollout.discountedReturn();
    });
    QVERIFY(agrees(lengths, length.x(), length.y(), recorded));
    QVERIFY(agrees(returns, earned.x(), earned.y(), recorded));
  }

  void aGentleLandingEndsWithTheBonus() {
    const ActionChooser pilot = [](std::span<const double> state) {
      const double tilt =
          std::clamp(0.4 * state[0] + state[2], -0.35, 0.35) - state[4] - 1.5 * state[5];
      const double sinking = -state[3] - 0.08 - 0.5 * state[1];
      if (state[6] + state[7] > 0) {
        return 0;
      }
      return sinking > std::abs(tilt) ? 2 : tilt > 0.05 ? 1 : tilt < -0.05 ? 3 : 0;
    };
    const Task& task = findTask(builtInTasks(), "lunar-lander");
    Experiment experiment = task.preset(Preset::Quick);
    experiment.timing.horizon = 600;
    int landings = 0;
    for (std::uint64_t episode = 0; episode < 10; ++episode) {
      Rollout rollout(task.environment(experiment), 1, RandomStream({.index = episode}));
      StepOutcome last;
      while (!rollout.finished()) {
        last = rollout.step(pilot).outcome;
      }
      landings +=
          last.terminal && last.reward == 100 && rollout.simulator().ending() == "Landed" ? 1 : 0;
    }
    QCOMPARE_GE(landings, 5);
  }
};

}  // namespace pfqi

QTEST_GUILESS_MAIN(pfqi::PhysicsTest)
#include "physics_test.moc"
