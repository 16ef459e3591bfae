#include <QTabWidget>
#include <QTextEdit>

#include "tests/support/files.hpp"
#include "tests/support/price_files.hpp"
#include "tests/ui/workbench.hpp"
#include "ui/data/histogram_grid.hpp"
#include "ui/import/import_dialog.hpp"

namespace pfqi {
namespace {

bool says(const QWidget& parent, const QString& label, const QString& text) {
  return QTest::qWaitFor([&] { return user::find<QLabel>(parent, label).text().contains(text); },
                         patience);
}

/// Waits for the dialog to be ready, and returns its summary.
QString use(const ImportDialog& dialog) {
  if (!QTest::qWaitFor([&] { return user::find<QWidget>(dialog, "use").isEnabled(); }, patience)) {
    return {};
  }
  QString summary = user::find<QTextEdit>(dialog).toPlainText();
  user::click(dialog, "use");
  QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  return summary;
}

}  // namespace

class ImportTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void initTestCase() { Workbench::keepRunsApart(); }
  void cleanup() { Workbench::removeRuns(); }

  void droppedPricesAreAskedAboutThenTraded() {
    Workbench bench;
    user::find<QComboBox>(bench.window, "task").setCurrentText("FX trading");
    user::type(bench.window, "runs", "2");
    {
      const test::Files files;
      bench.drop({files.write(test::ambiguousBars(1, 2)),
                  files.write(test::ambiguousBars(3, 3), "b.csv")});
      QTRY_VERIFY(bench.window.findChild<ImportDialog*>() != nullptr);
      const auto& dialog = user::find<ImportDialog>(bench.window);
      QVERIFY(says(dialog, "obstacle", "2017-02-01 or 2017-01-02?"));
      QVERIFY(!bench.isEnabled("use"));
      QTest::keyClick(&user::find<QLineEdit>(dialog), Qt::Key_Return);
      QVERIFY(dialog.isVisible());
      QTest::keyClick(&user::find<QComboBox>(user::find<QWidget>(dialog, "date-order")),
                      Qt::Key_End);
      QVERIFY(use(dialog).contains("4,320 one-minute bars. 3 days used."));
    }
    QCOMPARE(bench.experiment().task, "trading");
    QCOMPARE(bench.experiment().runs, 2);
    QVERIFY(bench.label("data-source").contains("scoring on 2017-02-03"));

    user::type(bench.window, "runs", "1");
    user::type(bench.window, "episodes", "2");
    user::click(bench.window, "run");
    QVERIFY(bench.reaches(Document::State::Finished));
    QVERIFY(bench.tableText().contains("Buy and hold"));
    QVERIFY(bench.tableText().contains("Stay flat"));
    QVERIFY(bench.label("evidence").contains("In the simulator"));

    Workbench other;  // The price files have gone by now.
    other.window.open({bench.document.shown().path});
    QVERIFY(other.reaches(Document::State::Opened));
    QCOMPARE(other.tableText(), bench.tableText());
    user::click(other.window, "clear-data");
    QVERIFY(other.label("data-source").contains("synthetic"));
    QVERIFY(other.label("other-task").contains("still those of FX trading on file.csv"));
  }

  void aLogGoesInAndAPolicyComesOut() {
    const test::Files files;
    std::string log = "level,<b>valve,reward\n";
    for (int row = 0; row < 200; ++row) {
      log += fmt::format("{},{},{}\n", row % 7, row % 3 == 0 ? "<b>" : "=1+1", row % 3);
    }
    Workbench bench;
    bench.drop({files.write(log)});
    QTRY_VERIFY(bench.window.findChild<QComboBox*>("role2") != nullptr);
    const auto& dialog = user::find<ImportDialog>(bench.window);
    QVERIFY(says(dialog, "obstacle", "no action column"));
    QCOMPARE(user::find<QLabel>(dialog, "obstacle").textFormat(), Qt::PlainText);
    QTest::keyClicks(&user::find<QComboBox>(dialog, "role2"), "a");
    user::type(dialog, "gamma", "0.9");
    user::type(dialog, "step-seconds", "0.5");
    QVERIFY(use(dialog).contains("2 actions: <b> (67), =1+1 (132)"));
    QCOMPARE(bench.experiment().learning.iterations, 64);

    auto& tabs = user::find<QTabWidget>(bench.window);
    tabs.setCurrentIndex(4);
    QVERIFY(says(bench.window, "data-counts", "199 transitions in 1 episode"));
    QCOMPARE(user::find<HistogramGrid>(bench.window).histograms().at(2).labels,
             (std::vector<std::string>{"<b>", "=1+1"}));
    QVERIFY(!bench.window.grab().isNull());
    tabs.setCurrentIndex(0);

    user::click(bench.window, "run");
    QVERIFY(bench.reaches(Document::State::Finished));
    QTRY_COMPARE(bench.curves("selection_index").size(), 5U);
    QVERIFY(bench.curves("expected_return").empty() && bench.curves("rate").empty());
    QVERIFY2(
        bench.label("advice").startsWith("Unchecked") && bench.label("advice").contains(" Hz)"),
        qPrintable(bench.label("advice")));
    const QString before = bench.score();
    QTRY_VERIFY(bench.score() != before);

    auto& policies = user::find<QMenu>(bench.window, "Policy as ONNX");
    Q_EMIT policies.aboutToShow();
    policies.actions().front()->setObjectName("first-policy");
    bench.chooseFile("first-policy", QString::fromStdString(files.path("policy")));
    QTRY_VERIFY(std::filesystem::exists(files.path("policy.onnx")));
    bench.chooseFile("Experiment as TOML", QString::fromStdString(files.path("again")));
    QTRY_VERIFY(std::filesystem::exists(files.path("again.toml")));

    Workbench other;
    other.drop({files.path("again.toml")});
    QTRY_VERIFY(other.form.problem()->stage.kind == Stage::Kind::Replay);
    QCOMPARE(other.experiment().timing.stepSeconds, 0.5);
  }

  void theSampleLogRecommendsHoldingTheHeater() {
    Workbench bench;
    user::find<QAction>(bench.window, "room.csv").trigger();
    QTRY_VERIFY(bench.window.findChild<ImportDialog*>() != nullptr);
    QVERIFY(use(user::find<ImportDialog>(bench.window)).contains("40 episodes"));
    user::type(bench.window, "runs", "1");
    user::click(bench.window, "run");
    QVERIFY(bench.reaches(Document::State::Finished));
    QCOMPARE_GT(bench.document.shown().summary.advice->choice.arm, 0);
  }

  void everyTaskRunsAndPlays() {
    Workbench bench;
    auto& picker = user::find<QComboBox>(bench.window, "task");
    for (int index = 0; index < std::ssize(builtInTasks()); ++index) {
      picker.setCurrentIndex(index);
      for (const char* key : {"runs", "checkpoints", "evaluation-episodes", "final-episodes"}) {
        user::type(bench.window, key, "1");
      }
      user::type(bench.window, "judge-episodes", "2");
      user::type(bench.window, "episodes", "3");
      user::type(bench.window, "pair-episodes", "1");
      user::type(bench.window, "iterations", "4");
      user::click(bench.window, "run");
      QVERIFY(bench.reaches(Document::State::Finished));
      QCOMPARE(bench.document.shown().experiment().task, builtInTasks()[index].name);
      const QString before = bench.score();
      QTRY_VERIFY(bench.score() != before);
      QVERIFY(!bench.window.grab().isNull());
    }
  }
};

}  // namespace pfqi

QTEST_MAIN(pfqi::ImportTest)
#include "import_test.moc"
