#include <algorithm>
#include <cmath>
#include <vector>

#include <QTest>

#include "core/experiment/settings.hpp"
#include "core/problem/subject.hpp"
#include "core/simulator/rollout.hpp"
#include "envs/tasks.hpp"

using namespace pfqi;

namespace {

RandomStream start(int seed) {
  return RandomStream({.seed = seed});
}

Environment quick(const Task& task) {
  return task.environment(task.preset(Preset::Quick));
}

/// Every state and reward to the end of an episode of random actions, the same ones each time.
std::vector<double> record(Rollout& rollout, const Task& task) {
  RandomStream random({.purpose = Purpose::Evaluation});
  std::vector<double> numbers;
  while (!rollout.finished()) {
    const auto step =
        rollout.step([&](auto /*state*/) { return random.below(task.actions.size()); });
    const auto state = rollout.simulator().state();
    numbers.insert(numbers.end(), state.begin(), state.end());
    numbers.push_back(step.outcome.reward);
  }
  return numbers;
}

/// How far the state moves in this many base steps of the first action.
double distanceMoved(const Task& task, int stepDivisor, int steps) {
  Experiment experiment = task.preset(Preset::Quick);
  experiment.timing.stepDivisor = stepDivisor;
  const auto simulator = task.makeSimulator(experiment);
  simulator->reset(start(1));
  const std::vector first(simulator->state().begin(), simulator->state().end());
  for (int step = 0; step < steps; ++step) {
    simulator->step(0);
  }
  double distance = 0;
  for (std::size_t i = 0; i < first.size(); ++i) {
    distance = std::hypot(distance, simulator->state()[i] - first[i]);
  }
  return distance;
}

const Task& currentTask() {
  QFETCH_GLOBAL(QString, name);
  return findTask(builtInTasks(), name.toStdString());
}

}  // namespace

/// What the rest of the program expects of every task in the list.
class TaskContractTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void initTestCase_data() {
    QTest::addColumn<QString>("name");
    for (const Task& task : builtInTasks()) {
      QTest::newRow(task.name.c_str()) << QString::fromStdString(task.name);
    }
  }

  void describesItself() {
    const Task& task = currentTask();
    QCOMPARE(std::ranges::count(builtInTasks(), task.name, &Task::name), 1);
    QVERIFY(!task.title.empty());
    QVERIFY(task.summary.ends_with('.'));
    QCOMPARE_GE(task.actions.size(), 2);
  }

  void presetsAreValid() {
    for (const Preset preset : {Preset::Quick, Preset::Paper}) {
      const Experiment experiment = currentTask().preset(preset);
      QCOMPARE(experiment.task, currentTask().name);
      QVERIFY(Subject(currentTask()).objectionsTo(experiment).empty());
    }
  }

  void theSeedAloneDecidesAnEpisode() {
    const Task& task = currentTask();
    Rollout used(quick(task), 2, start(2));
    const std::vector<double> other = record(used, task);
    used.restart(start(1));
    Rollout fresh(quick(task), 2, start(1));
    const std::vector<double> expected = record(fresh, task);
    QVERIFY(record(used, task) == expected);
    QVERIFY(other != expected || task.name == "counter-example");  // That owes nothing to chance.
  }

  void episodesAreFiniteAndWithinTheHorizon() {
    const Task& task = currentTask();
    const Experiment experiment = task.preset(Preset::Quick);
    for (int seed = 1; seed <= 20; ++seed) {
      Rollout rollout(task.environment(experiment), seed, start(seed));
      const std::vector<double> numbers = record(rollout, task);
      QCOMPARE_LE(rollout.steps(), experiment.timing.horizon);
      QCOMPARE(numbers.size(), rollout.steps() * (task.stateNames.size() + 1));
      QVERIFY(std::ranges::all_of(numbers, [](double value) { return std::isfinite(value); }));
    }
  }

  void onlyTheTaskItselfEndsAnEpisode() {
    const Task& task = currentTask();
    Experiment experiment = task.preset(Preset::Quick);
    experiment.timing.horizon = 2;
    Rollout cutShort(task.environment(experiment), 1, start(1));
    QVERIFY(!cutShort.step([](auto) { return 0; }).outcome.terminal);
    QVERIFY(!cutShort.step([](auto) { return 0; }).outcome.terminal);
    QVERIFY(cutShort.finished());

    Rollout whole(quick(task), 4, start(1));
    bool terminal = false;
    while (!whole.finished()) {
      terminal = whole.step([](auto) { return 0; }).outcome.terminal;
    }
    QVERIFY(terminal ? !whole.simulator().ending().empty()
                     : whole.steps() == task.preset(Preset::Quick).timing.horizon);
  }

  void theDivisorDividesTheStep() {
    const Task& task = currentTask();
    if (!Subject(task).uses(findSetting("step-divisor"), Experiment())) {
      QSKIP("Its step cannot be divided");
    }
    const double whole = distanceMoved(task, 1, 4);
    QCOMPARE_LT(std::abs(distanceMoved(task, 8, 32) - whole), 0.25 * whole);
    QCOMPARE_LT(distanceMoved(task, 8, 4), 0.5 * whole);
  }

  void aTaskThatCanBePushedCanBePlaced() {
    const Task& task = currentTask();
    if (!task.push) {
      QSKIP("It cannot be pushed");
    }
    Rollout moved(quick(task), 1, start(1));
    for (int step = 0; step < 3; ++step) {
      moved.step([](auto) { return 1; });
    }
    std::vector wanted(moved.simulator().state().begin(), moved.simulator().state().end());
    Rollout placed(quick(task), 1, start(2));
    placed.place(wanted);
    for (std::size_t index = 0; index < wanted.size(); ++index) {
      QCOMPARE_LT(std::abs(placed.simulator().state()[index] - wanted[index]), 1e-5);
    }
    task.push(wanted, {0.3, 0.4});
    QVERIFY(!std::ranges::equal(wanted, moved.simulator().state()));

    for (const double wild : {-1000, 0, 1000}) {
      placed.restart(start(1));
      placed.place(std::vector(wanted.size(), wild));
      try {
        placed.step([](auto) { return 1; });
        QVERIFY(!placed.simulator().scene().shapes.empty());
      } catch (const SimulationError&) {
        // An engine may refuse, but must not abort.
      }
    }
  }

  void everyMomentHasAScene() {
    const Task& task = currentTask();
    Rollout rollout(quick(task), 1, start(1));
    const Scene first = rollout.simulator().scene();
    record(rollout, task);
    const Simulator& simulator = rollout.simulator();
    for (const Scene& scene : {first, simulator.sceneDuringStep(0.5), simulator.scene()}) {
      QVERIFY(!scene.shapes.empty());
      QCOMPARE_LT(scene.view.low.x, scene.view.high.x);
      QCOMPARE_LT(scene.view.low.y, scene.view.high.y);
    }
  }
};

QTEST_GUILESS_MAIN(TaskContractTest)
#include "task_contract_test.moc"
