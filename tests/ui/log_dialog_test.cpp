// A plant's log, from its files to a verdict, with the mouse.

#include "ui/import/log_dialog.hpp"

#include <QAbstractItemView>
#include <QTextEdit>

#include "core/base/text.hpp"
#include "tests/support/files.hpp"
#include "tests/ui/pane_labels.hpp"
#include "tests/ui/workbench.hpp"
#include "ui/import/formula_field.hpp"
#include "ui/import/signals_view.hpp"

namespace pfqi {
namespace {

using user::find;

/// A tank whose valve has this many positions, with no reward.
std::string tankLog(int positions, int rows = 600) {
  RandomStream random({.seed = 1});
  std::string log = "time,level °,target,action\n";
  double level = 50;
  for (int row = 0; row < rows; ++row) {
    const double opening = 100.0 * random.below(positions) / (positions - 1);
    log += fmt::format("2026-03-02 {:02}:{:02}:00,{:.2f},{},{:.2f}\n", row / 60, row % 60, level,
                       row / 100 % 2 == 0 ? 45 : 55, opening);
    level += 0.1 * (opening - level);
  }
  return log;
}

bool eventually(const std::function<bool()>& holds) {
  return QTest::qWaitFor(holds, patience);
}

/// The window, and the log dialog over it.
struct LogBench : Workbench {
  [[nodiscard]] LogDialog& dialog() const { return find<LogDialog>(window); }
  [[nodiscard]] QString summary() const { return find<QTextEdit>(dialog()).toPlainText(); }
  [[nodiscard]] QString text(const QString& key) const {
    return find<SettingField>(dialog(), key).text();
  }
  [[nodiscard]] bool plots(Role role) const {
    return std::ranges::count(find<SignalsView>(dialog()).shown().series, role,
                              &Signals::Series::role) > 0;
  }
  [[nodiscard]] bool opens() const {
    return eventually([&] { return window.findChild<LogDialog*>() && plots(Role::State); });
  }
  [[nodiscard]] bool becomesUsable() const {
    return eventually([&] { return isEnabled("use"); });
  }

  /// Opens the box's list, and clicks the item.
  void pick(const QString& name, const QString& item) const {
    auto& box = find<QComboBox>(dialog(), name);
    QVERIFY(eventually([&] { return box.findText(item) >= 0; }));
    QTest::mouseClick(&box, Qt::LeftButton, {}, {box.width() - 8, box.height() / 2});
    QAbstractItemView& list = *box.view();
    QVERIFY(list.isVisible());
    // A list ignores a release that might belong to the click that opened it.
    QTest::qWait(QApplication::doubleClickInterval() + 50);
    const QModelIndex index = box.model()->index(box.findText(item), 0);
    list.scrollTo(index);
    QTest::mouseMove(list.viewport(), list.visualRect(index).center());
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(index).center());
    QCOMPARE(box.currentText(), item);
  }

  void use() const {
    QVERIFY(becomesUsable());
    user::click(dialog(), "use");
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  }
};

}  // namespace

class LogDialogTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void initTestCase() { Workbench::keepRunsApart(); }
  void cleanup() { Workbench::removeRuns(); }

  void theHistorianSampleIsAdoptedByClicksAlone() {
    LogBench bench;
    find<QAction>(bench.window, "historian.csv").trigger();
    QVERIFY(bench.opens());
    QVERIFY(!bench.isEnabled("use") && !bench.summary().isEmpty());
    QVERIFY(!bench.label("obstacle").isEmpty() && !bench.label("obstacle").contains("--"));
    bench.pick("role8", "action");
    bench.pick("goal-kept", "R2.TEMP");
    bench.pick("goal-target", "R2.TEMP_SP");
    QVERIFY(bench.becomesUsable());
    QVERIFY(bench.plots(Role::Reward) && bench.plots(Role::TakenAction));
    QCOMPARE(find<QComboBox>(bench.dialog(), "role9").currentText(), "state");
    QVERIFY(!find<SignalsView>(bench.dialog()).shown().cuts.empty());
    QVERIFY(bench.summary().contains("That can give an answer."));
    QCOMPARE(bench.text("step-seconds"), "30");
    QVERIFY(bench.dialog().minimumSizeHint().width() <= 1300);
    QVERIFY(bench.dialog().minimumSizeHint().height() <= 700);
    const double discount = bench.text("gamma").toDouble();
    bench.use();
    QCOMPARE_LT(std::abs(bench.experiment().timing.gamma - discount), 1e-6);
    QCOMPARE(bench.experiment().timing.stepSeconds, 30);

    user::click(bench.window, "run");
    QVERIFY(bench.reaches(Document::State::Finished));
    QVERIFY2(bench.label("advice").startsWith("Adopt"), qPrintable(bench.label("advice")));
    QVERIFY(labelsOf(bench, 0).contains("R2.TEMP") && labelsOf(bench, 0).contains("R2.TEMP_SP"));
  }

  void theGoalWritesItsFormulasAndComesBackUnderReview() {
    const test::Files files;
    LogBench bench;
    bench.drop({files.write(tankLog(3))});
    QVERIFY(bench.opens());
    user::type(bench.dialog(), "derive", "twice = 2 * target");
    bench.pick("goal-kept", "level °");
    bench.pick("goal-target", "target");
    QTest::keyClicks(&find<QLineEdit>(bench.dialog(), "goal-cost"), "0,01");
    QCOMPARE(bench.text("reward"), "-abs(next(`level °`) - target) - 0.01 * abs(action)");
    QCOMPARE(bench.text("derive"), "error = `level °` - target; twice = 2 * target");
    user::type(bench.dialog(), "gamma", "0.9");
    QVERIFY(bench.becomesUsable());
    QCOMPARE(bench.label("look-ahead"), "The policy looks about 29 minutes ahead.");
    bench.pick("role5", "ignore");
    bench.use();
    QCOMPARE(bench.experiment().timing.gamma, 0.9);

    user::click(bench.window, "review-data");
    QVERIFY(bench.opens());
    QCOMPARE(find<QComboBox>(bench.dialog(), "goal-kept").currentText(), "level °");
    user::type(bench.dialog(), "goal-target", "52.5");
    QCOMPARE(bench.text("reward"), "-abs(next(`level °`) - 52.5) - 0.01 * abs(action)");
    QCOMPARE(bench.text("derive"), "twice = 2 * target");
    QVERIFY(bench.becomesUsable());  // The role of the error has gone with it.
  }

  void aMistakeIsShownAtItsPlace() {
    const test::Files files;
    LogBench bench;
    bench.drop({files.write(tankLog(3))});
    QVERIFY(bench.opens());
    std::filesystem::remove(files.path("file.csv"));  // It is read only once.
    const auto& field = find<FormulaField>(bench.dialog(), "reward");
    auto& line = find<FormulaEdit>(field);
    line.insert("`level °` - ");
    QVERIFY(!field.problem().isEmpty());
    QTest::keyClicks(&line, "targte + 1");
    QVERIFY(eventually([&] { return line.markedText() == "targte"; }));
    QVERIFY2(field.problem().contains("target"), qPrintable(field.problem()));
    QVERIFY(!bench.isEnabled("use") && bench.plots(Role::State) && !bench.summary().isEmpty());
    QVERIFY(!bench.dialog().grab().isNull());

    user::type(bench.dialog(), "reward", "-target");
    QVERIFY(bench.becomesUsable());
    QVERIFY(field.problem().isEmpty() && line.markedText().isEmpty() && bench.plots(Role::Reward));
  }

  void aContinuousValveGetsLevelsFromAButton() {
    const test::Files files;
    LogBench bench;
    bench.drop({files.write(tankLog(1001, 1200))});
    QVERIFY(bench.opens());
    user::type(bench.dialog(), "reward", "-target");
    QVERIFY(eventually([&] {
      return bench.plots(Role::Reward) && bench.dialog().findChild<QPushButton*>("answer1");
    }));
    QVERIFY(!bench.isEnabled("use") && !bench.label("obstacle").contains("--"));
    user::click(bench.dialog(), "answer1");
    bench.use();
    QCOMPARE_LE(bench.form.subject().task().actions.size(), 11);
  }

  void severalFilesOrTheirFolderAreOneLog() {
    const test::Files files;
    const std::vector paths{
        files.write(tankLog(2, 101), "monday.csv"),
        files.write(replaced(tankLog(2, 201), "03-02", "03-03"), "tuesday.csv")};
    const std::string folder = std::filesystem::path(paths.front()).parent_path();
    for (const std::vector<std::string>& dropped : {paths, std::vector{folder}}) {
      LogBench bench;
      bench.drop(dropped);
      QVERIFY(bench.opens());
      user::type(bench.dialog(), "reward", "-target");
      bench.use();
      QCOMPARE(bench.experiment().log.files, dropped);
      QVERIFY2(bench.label("data-source").contains("300 transitions in 2 episodes"),
               qPrintable(bench.label("data-source")));
    }
  }

  void aFileThatCannotBeReadIsExplained() {
    const test::Files files;
    LogBench bench;
    bench.drop({files.write("")});
    QVERIFY(eventually([&] {
      return bench.window.findChild<LogDialog*>() && !bench.label("obstacle").isEmpty();
    }));
    QVERIFY(!bench.isEnabled("use") && !bench.summary().isEmpty());
    QVERIFY(!bench.dialog().grab().isNull());
  }
};

}  // namespace pfqi

QTEST_MAIN(pfqi::LogDialogTest)
#include "log_dialog_test.moc"
