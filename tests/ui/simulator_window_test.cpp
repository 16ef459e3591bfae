// The user's own simulator in the window, by clicks.

#include <fstream>

#include <QTemporaryDir>
#include <QTextEdit>

#include "tests/ui/workbench.hpp"
#include "ui/import/fmu_table.hpp"
#include "ui/import/simulator_dialog.hpp"
#include "ui/viewer/film.hpp"

namespace pfqi {
namespace {

using State = Document::State;
using user::find;

QString commandOf(const QString& fault) {
  return "python3 '" PFQI_SOURCE "/tests/support/odd_tank.py' " + fault;
}

bool hasRun() {
  return std::filesystem::exists("started");
}

[[nodiscard]] bool dialogSays(const Workbench& bench, const QString& text) {
  return QTest::qWaitFor(
      [&] {
        const auto* dialog = bench.window.findChild<SimulatorDialog*>();
        return dialog != nullptr &&
               find<QTextEdit>(*dialog, "summary").toPlainText().contains(text);
      },
      patience);
}

[[nodiscard]] bool startAndUse(const Workbench& bench) {
  const auto& dialog = find<SimulatorDialog>(bench.window);
  user::click(dialog, "start");
  if (!dialogSays(bench, "A test episode")) {
    return false;
  }
  user::click(dialog, "use");
  QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  return true;
}

}  // namespace

class SimulatorWindowTest : public QObject {
  Q_OBJECT

  std::optional<QTemporaryDir> folder_;

 private Q_SLOTS:
  void initTestCase() { Workbench::keepRunsApart(); }
  void init() { QDir::setCurrent(folder_.emplace().path()); }
  void cleanup() { Workbench::removeRuns(); }

  void itIsSetUpLearnedPlayedAndOpenedAgainWithoutRunning() {
    {
      Workbench bench;
      QTest::keyClick(&find<QComboBox>(bench.window, "task"), Qt::Key_End);
      QCOMPARE(bench.form.subject().title(), "Cartpole");
      bench.choose("simulator-kind", "Any program");
      user::type(find<SimulatorDialog>(bench.window), "simulator", commandOf("none"));
      QVERIFY(dialogSays(bench, "will run the command " + commandOf("none")));
      QVERIFY(!hasRun());
      QVERIFY(startAndUse(bench));
      QCOMPARE(find<QComboBox>(bench.window, "task").currentText(), "odd_tank.py");
      user::type(bench.window, "judge-episodes", "16");
      bench.runSmall("1");
      QVERIFY(bench.reaches(State::Finished));
      QVERIFY(bench.label("advice").startsWith("Adopt"));
      user::click(bench.window, "restart");
      QTRY_VERIFY_WITH_TIMEOUT(bench.lane(1).rollout().steps() > 10, patience);
      const Player& player = *find<Viewer>(bench.window).player();
      QVERIFY(Film(player, {}).shoot({}).startsWith("GIF89a"));

      // What is played from the tape is what the simulator gives.
      const Playback& lane = bench.lane(1);
      Rollout direct(player.stage().environment, lane.persistence(),
                     RandomStream({.seed = 1, .purpose = Purpose::Playback}));
      const ActionChooser choose = greedyPolicy(lane.policy().q).begin(RandomStream({}));
      while (direct.steps() < lane.rollout().steps()) {
        direct.step(choose);
      }
      QCOMPARE(lane.rollout().discountedReturn(), direct.discountedReturn());
      std::filesystem::copy(bench.document.shown().path, "a.pfqi");
    }
    std::filesystem::remove("started");

    Workbench bench;
    bench.drop({"a.pfqi"});
    QVERIFY(bench.reaches(State::Opened));
    bench.showTab("Data");
    QTRY_VERIFY(bench.label("data-counts").contains("in 20 episodes"));
    bench.showTab("Deploy");
    QTRY_VERIFY_WITH_TIMEOUT(bench.label("deploy-evidence").startsWith("Unchecked"), patience);
    user::click(bench.window, "start-simulator");
    QVERIFY(dialogSays(bench, "will run the command"));
    QVERIFY(!hasRun());
    QVERIFY(startAndUse(bench));
    QTRY_VERIFY_WITH_TIMEOUT(bench.label("deploy-evidence").contains("in the simulator"), patience);
    QTRY_VERIFY_WITH_TIMEOUT(bench.lane(1).rollout().steps() > 3, patience);
    user::type(bench.window, "runs", "2");
    QCOMPARE(find<QPushButton>(bench.window, "run").text(), "Extend");
  }

  void anExperimentFileWaitsForConsent() {
    std::ofstream("a.toml") << "trees = 7\nsimulator = \"" << commandOf("none").toStdString()
                            << "\"\n";
    Workbench bench;
    bench.drop({"a.toml"});
    QVERIFY(dialogSays(bench, "will run the command"));
    QVERIFY(!hasRun());
    QVERIFY(startAndUse(bench));
    QTRY_COMPARE(bench.form.subject().title(), "odd_tank.py");
    QCOMPARE(bench.experiment().forest.trees, 7);
  }

  void aDroppedScriptIsStarted() {
    std::ofstream("plant.py") << "pass\n";
    Workbench bench;
    bench.drop({"plant.py"});
    QVERIFY(dialogSays(bench, "not ready"));
  }

  // Were the player to wait for the simulator, it would never return from a step that hangs.
  void aSimulatorThatHangsLeavesTheViewerFree() {
    JobControl control;
    const Experiment draft{
        .task = std::string(ownTaskName),
        .simulator = {.command = commandOf("hangs").toStdString(), .timeoutSeconds = 86'400}};
    const Subject subject =
        loadSubject({}, draft, control, startSimulator(draft.simulator, {}, control));
    std::ofstream("now").flush();
    Player player(resolve(subject, subject.preset(Preset::Quick)));
    player.setPolicy(
        {0, 1, std::make_shared<const RuleTree>(std::vector{RuleTree::Node{.values = {0, 1}}})});
    player.showArm(0);
    player.step(1);
    QTRY_VERIFY_WITH_TIMEOUT((player.advance(0.1), player.lanes()[0].trail().back()[0] > 0),
                             patience);
    QVERIFY(player.waiting());
    QCOMPARE(player.time(), 0.0);
  }

  void theTableOfAnFmuWritesItsSettings() {
    FmuTable table;
    SimulatorSource source{.fmuStarts = "area = 1..2"};
    table.setVariables({{"area", "parameter", true},
                        {"level", "output"},
                        {"valve", "input", true},
                        {"fan", "input", true}},
                       source);
    table.item(0, 2)->setText("0, 50");
    table.item(1, 1)->setCheckState(Qt::Unchecked);
    table.writeTo(source);
    QCOMPARE(source.fmuInputs + '|' + source.fmuOutputs + '|' + source.fmuStarts,
             "valve = 0, 50|level|area = 1..2");
  }
};

}  // namespace pfqi

QTEST_MAIN(pfqi::SimulatorWindowTest)
#include "simulator_window_test.moc"
