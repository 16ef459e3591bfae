// Several experiments in one window, and what is remembered of them.

#include <QAccessible>
#include <QApplication>
#include <QClipboard>
#include <QListWidget>
#include <QTemporaryDir>

#include "tests/ui/click_entry.hpp"
#include "tests/ui/workbench.hpp"
#include "ui/theme/colors.hpp"

namespace pfqi {
namespace {

using State = Document::State;
using user::find;

QStringList listOf(const Workbench& bench) {
  const auto& list = find<QListWidget>(bench.window, "experiments");
  QStringList labels;
  for (int row = 0; row < list.count(); ++row) {
    labels << list.item(row)->text();
  }
  return labels;
}

QString runButton(const Workbench& bench) {
  return find<QPushButton>(bench.window, "run").text();
}

void trigger(const Workbench& bench, const QString& action) {
  find<QAction>(bench.window, action).trigger();
}

}  // namespace

class ExperimentsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void initTestCase() { Workbench::keepRunsApart(); }
  void cleanup() { Workbench::removeRuns(); }

  void aDuplicateLiesOverItsOriginalWithWhatDiffers() {
    Workbench bench;
    bench.runSmall();
    QVERIFY(bench.reaches(State::Finished));
    const QString firstTable = bench.tableText();
    trigger(bench, "duplicate");
    user::type(bench.window, "trees", "5");
    QCOMPARE(listOf(bench), (QStringList{"Cartpole, trees = 3", "Cartpole, trees = 5 (not run)"}));
    user::click(bench.window, "run");
    QVERIFY(bench.reaches(State::Finished));
    QTRY_COMPARE(bench.curves("estimated_return").size(), 10U);
    QCOMPARE(bench.curves("estimated_return")[0].name, "k = 1 (trees = 5)");
    QCOMPARE(bench.curves("estimated_return")[5].name, "k = 1 (trees = 3)");
    QCOMPARE(bench.curves("estimated_return")[5].dash, 1);
    user::click(user::chip(bench.window, "trees = 3"));
    QTRY_COMPARE(bench.curves("estimated_return").size(), 5U);

    auto& list = find<QListWidget>(bench.window, "experiments");
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                      list.visualItemRect(list.item(0)).center());
    QCOMPARE(bench.experiment().forest.trees, 3);
    QCOMPARE(bench.tableText(), firstTable);
    QTRY_VERIFY_WITH_TIMEOUT(bench.score().contains("Policy of iteration 16"), patience);
    trigger(bench, "close");
    QCOMPARE(bench.experiment().forest.trees, 5);
    trigger(bench, "close");
    QCOMPARE(bench.document.shown().state, State::Empty);
  }

  void moreRunsAndAnotherKExtendTheResult() {
    Workbench bench;
    user::click(user::chip(bench.form, "2"));
    bench.runSmall("1");
    QVERIFY(bench.reaches(State::Finished));
    QCOMPARE(runButton(bench), "Run");
    const std::filesystem::path path = bench.document.shown().path;
    user::click(user::chip(bench.form, "2"));
    user::type(bench.window, "runs", "2");
    QCOMPARE(runButton(bench), "Extend");
    user::click(bench.window, "run");
    QVERIFY(bench.reaches(State::Finished));
    QCOMPARE(bench.document.shown().path, path);
    const QString extended = bench.tableText();
    QVERIFY(readResult(path, builtInTasks()).results.checkpoints() ==
            bench.document.shown().results->checkpoints());

    trigger(bench, "run-afresh");
    QVERIFY(bench.reaches(State::Finished));
    QVERIFY(bench.document.shown().path != path);
    QCOMPARE(bench.tableText(), extended);
  }

  void aTrainingCutShortByQuittingIsOfferedBackAndResumed() {
    {
      Workbench before;
      before.runSmall("150");
      QTRY_VERIFY_WITH_TIMEOUT(before.document.shown().summary.advice.has_value(), patience);
      user::click(before.window, "stop");
    }
    Workbench bench;
    QVERIFY(bench.label("unsaved").contains("not saved by name: cartpole"));
    user::click(bench.window, "reopen");
    QVERIFY(bench.reaches(State::Opened));
    QCOMPARE(runButton(bench), "Resume");
    user::click(bench.window, "run");
    QVERIFY(bench.reaches(State::Finished));
    const auto resumed = bench.document.shown().results->checkpoints();
    trigger(bench, "run-afresh");
    QVERIFY(bench.reaches(State::Finished));
    QVERIFY(bench.document.shown().results->checkpoints() == resumed);
  }

  void anOfferThatWasNotAnsweredIsMadeAgain() {
    for (int start = 0; start < 2; ++start) {
      Workbench before;
      before.runSmall();
      QVERIFY(before.reaches(State::Finished));
    }
    QVERIFY(Workbench().label("unsaved").contains("2 experiments"));
  }

  void anOverlayStaysWithItsTask() {
    Workbench bench;
    bench.runSmall();
    QVERIFY(bench.reaches(State::Finished));
    trigger(bench, "duplicate");
    QTest::keyClicks(&find<QComboBox>(bench.window, "task"), "Counter");
    user::click(bench.window, "run");
    QVERIFY(bench.reaches(State::Finished));
    QTRY_COMPARE(bench.curves("expected_return").size(), 5U);
  }

  void tabReachesThePersistencesBeforeAnotherK() {
    const Workbench bench;
    const auto chips = find<QWidget>(bench.form, "k").findChildren<Chip*>();
    QCOMPARE(chips.back()->nextInFocusChain()->accessibleName(), "Another k");
  }

  void aSavedResultIsARecentFileAndIsNotOffered() {
    const QTemporaryDir folder;
    {
      Workbench before;
      before.runSmall();
      QVERIFY(before.reaches(State::Finished));
      before.chooseFile("save-as", folder.filePath("a&b"));
      QTRY_VERIFY_WITH_TIMEOUT(before.window.windowTitle().startsWith("a&b.pfqi"), patience);
    }
    Workbench bench;
    QVERIFY(!find<QWidget>(bench.window, "unsaved").isVisible());
    auto& menu = find<QMenu>(bench.window, "recent-files");
    clickEntry(menu, 0);
    QVERIFY(bench.reaches(State::Opened));
  }

  void oneTrainsWhileAnotherIsOnShow() {
    Workbench bench;
    bench.runSmall("3");
    QVERIFY(bench.reaches(State::Finished));
    const QString table = bench.tableText();
    user::type(bench.window, "seed", "2");
    QVERIFY(bench.runEndlessly());
    QTest::keyClick(&find<QListWidget>(bench.window, "experiments"), Qt::Key_Up);
    const double fraction = bench.document.inTraining()->progress.fraction;
    QTRY_VERIFY_WITH_TIMEOUT(bench.document.inTraining()->progress.fraction > fraction, patience);
    QCOMPARE(bench.tableText(), table);
    QVERIFY(!bench.isEnabled("run"));
    user::click(bench.window, "stop");
    QTRY_VERIFY_WITH_TIMEOUT(bench.isEnabled("run"), patience);
  }

  void theLayoutAndTheThemeAreRemembered() {
    int height = 0;
    {
      Workbench before;
      before.window.resize(before.window.width(), before.window.height() - 33);
      height = before.window.height();
      trigger(before, "dark");
      before.window.close();
    }
    QApplication::setPalette(QPalette(Qt::white));
    Workbench bench;
    QCOMPARE(bench.window.height(), height);
    QTRY_VERIFY(isDark(bench.window.palette()));
    trigger(bench, "system");
    QVERIFY(!isDark(QApplication::palette()));
  }

  void theFormIsCopiedAsACommandLine() {
    Workbench bench;
    user::type(bench.window, "trees", "7");
    trigger(bench, "copy-command-line");
    QCOMPARE(QGuiApplication::clipboard()->text(),
             "pfqi run --env cartpole --trees 7 --out cartpole.pfqi");
  }

  void everyControlHasAnAccessibleName() {
    const Workbench bench;
    for (QWidget* widget : bench.window.centralWidget()->findChildren<QWidget*>()) {
      const QWidget* parent = widget->parentWidget();
      const bool isPart =
          widget->focusProxy() != nullptr || parent->inherits("QAbstractItemView") ||
          parent->inherits("QComboBoxPrivateContainer") || widget->inherits("QTabBar");
      if ((widget->focusPolicy() & Qt::TabFocus) != 0 && !isPart) {
        QVERIFY2(!QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty(),
                 qPrintable(widget->metaObject()->className() + (' ' + widget->objectName())));
      }
    }
  }
};

}  // namespace pfqi

QTEST_MAIN(pfqi::ExperimentsTest)
#include "experiments_test.moc"
