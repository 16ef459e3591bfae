// The twin, wherever the window shows it or plays in it.

#include <QListWidget>
#include <QSpinBox>
#include <QTextEdit>

#include "tests/support/files.hpp"
#include "tests/ui/click_entry.hpp"
#include "tests/ui/pane_labels.hpp"
#include "tests/ui/workbench.hpp"
#include "ui/study/pair_map.hpp"
#include "ui/study/save_chart.hpp"
#include "ui/twin/twin_view.hpp"

namespace pfqi {
namespace {

using State = Document::State;
using user::find;

/// A tank's pressure in pascals, logged ten times a second. Its pump follows a rule, but for this
/// share of the steps.
std::string tankLog(double randomShare, int rows = 900) {
  RandomStream random({.seed = 1});
  std::string log = "pressure,action,reward\n";
  double pressure = 1e5;
  for (int row = 0; row < rows; ++row) {
    const bool pumps = random.uniform() < randomShare ? random.below(2) == 0 : pressure < 100'400;
    const double next = pressure + (pumps ? 100 : -100) + random.uniform(-10, 10);
    log += fmt::format("{:.1f},{},{:.3f}\n", pressure, pumps ? "pump" : "rest",
                       -std::abs(next - 100'200) / 100);
    pressure = next;
  }
  return log;
}

/// Accepts the log dialog, and returns its summary.
QString useLog(const Workbench& bench) {
  const auto ready = [&] {
    return bench.window.findChild<QWidget*>("use") != nullptr && bench.isEnabled("use");
  };
  if (!QTest::qWaitFor(ready, patience)) {
    return {};
  }
  QString summary = find<QTextEdit>(bench.window, "summary").toPlainText();
  user::click(bench.window, "use");
  QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  return summary;
}

void shrink(const Workbench& bench) {
  Experiment experiment = bench.experiment();
  experiment.persistences = {1, 2};
  experiment.runs = 1;
  experiment.learning.iterations = 8;
  experiment.forest.trees = 3;
  experiment.evaluation.episodes = experiment.evaluation.finalEpisodes = 4;
  experiment.evaluation.pairEpisodes = 4;
  experiment.evaluation.judgeEpisodes = 16;
  if (experiment.task == logTaskName) {
    experiment.timing.gamma = 0.9;
    experiment.timing.stepSeconds = 0.001;
  }
  bench.form.setExperiment(bench.form.subject(), experiment);
}

[[nodiscard]] bool run(const Workbench& bench) {
  user::click(bench.window, "run");
  return bench.reaches(State::Finished);
}

/// The window, with a tank's log in its form.
struct TankBench : Workbench {
  test::Files files;
  QString summary;

  explicit TankBench(double randomShare, int rows = 900) {
    drop({files.write(tankLog(randomShare, rows))});
    summary = useLog(*this);
    shrink(*this);
  }
};

bool offersTwinTab(const Workbench& bench) {
  const auto& tabs = find<QTabWidget>(bench.window);
  return tabs.isTabVisible(tabs.indexOf(&find<TwinView>(bench.window)));
}

const Plot& plotOf(const Workbench& bench, const QString& key) {
  return find<CurveChart>(bench.window, key).plot();
}

}  // namespace

class TwinWindowTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void initTestCase() { Workbench::keepRunsApart(); }
  void cleanup() { Workbench::removeRuns(); }

  void everyReturnSaysThatItIsTheTwins() {
    TankBench bench(0.3);
    QVERIFY2(bench.summary.contains("come from a controller"), qPrintable(bench.summary));
    bench.showTab("Data");
    QVERIFY(bench.label("data-behaviour").contains("come from a controller"));
    bench.showTab("Study");
    QVERIFY(bench.label("no-study").contains("first fits a twin"));
    bench.showTab("Twin");
    QVERIFY(bench.label("no-twin").endsWith("Press Run to fit it."));

    QVERIFY(run(bench));
    bench.showTab("Curves");
    QTRY_COMPARE(bench.curves("expected_return").size(), 2U);
    QCOMPARE(plotOf(bench, "expected_return").title, "Expected return in the twin");
    QVERIFY(plotOf(bench, "rate").title.ends_with("in the twin"));
    QCOMPARE(plotOf(bench, "rate").curves.at(1).name, "Logged controller");
    bench.showTab("Study");
    QVERIFY(find<PairMap>(bench.window).accessibleName().contains("in the twin"));
    QVERIFY(bench.score().contains("In the twin"));
    for (const QLabel* label : bench.window.findChildren<QLabel*>()) {
      QVERIFY(!label->text().contains("Selection loss"));
    }
  }

  void theTabShowsTheEvidenceAndSavesIt() {
    Workbench plain;
    QVERIFY(!offersTwinTab(plain));
    TankBench bench(0.3);
    bench.showTab("Twin");
    QVERIFY(run(bench));
    QVERIFY(bench.label("twin-lines").contains("passes its check"));
    QVERIFY(bench.tableText("twin-errors").startsWith("pressure|"));
    QVERIFY(!find<QWidget>(bench.window, "twin-losses").isVisible());
    QCOMPARE(bench.curves("twin-response").size(), 2U);

    const Plot first = plotOf(bench, "twin-stretch");
    QCOMPARE(first.x.range.high, first.curves.at(0).points.back().x);
    for (const CurvePoint& point : first.curves.at(0).points) {
      QVERIFY(first.y.range.contains(point.value.mean + point.value.ci95.value()));
    }
    QTest::keyClick(&find<QComboBox>(bench.window, "twin-rows"), Qt::Key_Down);
    QVERIFY(bench.curves("twin-stretch").at(1).points.at(0).value !=
            first.curves.at(1).points.at(0).value);

    for (const std::string key : {"twin-stretch", "twin-response"}) {
      const QString picture = QString::fromStdString(bench.files.path(key + ".svg"));
      saveChart(bench.document.shown().path, builtInTasks(), key, picture);
      QVERIFY(bytesOf(picture).contains("pressure"));
    }
  }

  void policiesPlayBesideTheLoggedController() {
    TankBench bench(0.3);
    QVERIFY(run(bench));
    const auto& pane = find<QWidget>(bench.window, "pane0");
    QCOMPARE(find<QComboBox>(pane, "learnedK").currentText(), "Logged controller");
    const Choice advised = bench.document.shown().summary.advice.value().choice;
    QCOMPARE((Choice{bench.lane(1).policy().arm, bench.lane(1).persistence()}), advised);

    user::click(bench.window, "step");
    user::click(bench.window, "setStart");
    auto& field = find<QLineEdit>(find<QDialog>(bench.window, "start-state"), "pressure");
    field.setText("much");
    QTest::keyClick(&field, Qt::Key_Return);
    QVERIFY(field.isVisible());
    field.setText("1.002e5");
    QTest::keyClick(&field, Qt::Key_Return);
    QCOMPARE(bench.lane(0).trail().back().at(0), 100'200.0);
    QVERIFY(labelsOf(bench, 0).contains("pressure"));
    QCOMPARE(labelsOf(bench, 0).filter("100200").size(), 1);

    auto& viewer = find<QWidget>(bench.window, "viewer");
    QTest::keyClick(&viewer, Qt::Key_Up, Qt::ShiftModifier);
    QCOMPARE_GT(bench.lane(0).trail().back().at(0), 100'200.0);

    QTest::keyClick(&find<QSpinBox>(pane, "executedK"), Qt::Key_Up);
    for (int step = 0; step < 12; ++step) {
      user::click(viewer, "step");
    }
    QCOMPARE(bench.lane(0).holds().size(), 6U);
    QCOMPARE_GT(bench.lane(0).trail().at(2).at(0), 100'300.0);
    QVERIFY(bench.lane(0).values().empty());
    // After the caption come the two ends of the scale.
    QCOMPARE(labelsOf(bench, 0).mid(1, 2), labelsOf(bench, 1).mid(1, 2));

    bench.showTab("Map");
    QCOMPARE(find<QComboBox>(bench.window, "map-left").currentIndex(), advised.arm);
    QVERIFY(!bench.window.grab().isNull());
  }

  void aBaselineOfAnyTaskPlaysAndStepsBack() {
    Workbench bench;
    bench.choose("task", "Pendulum");
    bench.runSmall("1");
    QVERIFY(bench.reaches(State::Finished));
    user::click(bench.window, "step");
    QTest::keyClick(&find<QComboBox>(find<QWidget>(bench.window, "pane1"), "learnedK"),
                    Qt::Key_End);
    QCOMPARE(bench.playedArm(), "Uniform policy");
    auto& viewer = find<QWidget>(bench.window, "viewer");
    const auto press = [&](Qt::Key key, int times) {
      for (int time = 0; time < times; ++time) {
        QTest::keyClick(&viewer, key);
      }
    };
    press(Qt::Key_Right, 30);
    const auto trail = bench.lane(1).trail();
    QCOMPARE(trail.size(), 31U);
    press(Qt::Key_Left, 10);
    press(Qt::Key_Right, 10);
    QVERIFY(bench.lane(1).trail() == trail);
  }

  void extendingKeepsTheTwinsAndDuplicatingDoesNot() {
    TankBench bench(0.3);
    QVERIFY(run(bench));
    const auto twins = bench.document.shown().problem.twins;
    user::type(bench.window, "runs", "2");
    QCOMPARE(find<QPushButton>(bench.window, "run").text(), "Extend");
    QVERIFY(run(bench));
    QCOMPARE(bench.document.shown().problem.twins, twins);
    QVERIFY(bench.document.shown().results->doubt().has_value());

    Workbench other;
    other.drop({bench.document.shown().path});
    QVERIFY(other.reaches(State::Opened));
    QCOMPARE(other.label("twin-lines"), bench.label("twin-lines"));
    QCOMPARE(other.tableText(), bench.tableText());

    find<QAction>(bench.window, "duplicate").trigger();
    QVERIFY(!bench.document.shown().problem.twins && offersTwinTab(bench));
  }

  void anUnprovenPolicyIsExportedOnlyAfterAWarning() {
    TankBench bench(0);
    QVERIFY(run(bench));
    QVERIFY2(bench.label("advice").startsWith("Unproven"), qPrintable(bench.label("advice")));
    bench.showTab("Study");
    QVERIFY(!find<PairMap>(bench.window).advisedCell());

    auto& menu = find<QMenu>(bench.window, "Policy as a C++ header");
    clickEntry(menu, 0);
    QVERIFY(bench.answer("OK").contains("No policy is advised"));
    const std::filesystem::path file = bench.files.path("policy.hpp");
    for (const QString button : {"Cancel", "Export"}) {
      QVERIFY(bench.window.findChild<QFileDialog*>() == nullptr);
      clickEntry(*menu.findChildren<QMenu*>().front(), 0);
      QVERIFY(bench.answer(button).contains("only under supervision"));
    }
    bench.nameFile(QString::fromStdString(file));
    QTRY_VERIFY(exists(file));
  }

  void anEmptyViewSaysWhyThereIsNoTwin() {
    TankBench small(1, 100);
    small.showTab("Study");
    QVERIFY(small.label("no-study").contains("too small") && !offersTwinTab(small));

    TankBench bench(1);
    bench.showTab("Twin");
    bench.choose("judge", "index");
    QVERIFY(!offersTwinTab(bench) && !find<TwinView>(bench.window).isVisible());
    bench.showTab("Study");
    QVERIFY(bench.label("no-study").contains("set Judge to auto"));
  }

  void theStudyOpensOnTheTab() {
    Workbench bench;
    user::click(bench.window, "studies");
    auto& list = find<QListWidget>(find<QDialog>(bench.window));
    list.setCurrentItem(list.findItems("A twin as the judge", Qt::MatchExactly).at(0));
    user::click(bench.window, "run-study");
    QVERIFY(find<TwinView>(bench.window).isVisible());
    QCOMPARE(bench.label("status"), "Fitting the twin…");
    user::click(bench.window, "stop");
    QVERIFY(bench.reaches(State::Stopped));

    shrink(bench);
    user::type(bench.window, "episodes", "40");
    QVERIFY(run(bench));
    QVERIFY(find<QWidget>(bench.window, "twin-losses").isVisible());
    QCOMPARE(plotOf(bench, "expected_return").title, "Expected return");
    bench.choose("twin-value", "angle");
    QCOMPARE(plotOf(bench, "twin-response").yTitle, "angle");
  }

  void theThermostatSampleIsAdopted() {
    Workbench bench;
    find<QAction>(bench.window, "thermostat.csv").trigger();
    QVERIFY(useLog(bench).contains("20 episodes"));
    user::type(bench.window, "runs", "1");  // The advice rests on the first alone.
    QVERIFY(run(bench));
    QVERIFY2(bench.label("advice").startsWith("Adopt"), qPrintable(bench.label("evidence")));
  }
};

}  // namespace pfqi

QTEST_MAIN(pfqi::TwinWindowTest)
#include "twin_window_test.moc"
