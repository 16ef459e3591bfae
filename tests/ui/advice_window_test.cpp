// The advice, wherever the window shows it or acts on it.

#include <QStatusBar>
#include <QTemporaryDir>

#include "tests/support/files.hpp"
#include "tests/support/input_errors.hpp"
#include "tests/ui/click_entry.hpp"
#include "tests/ui/workbench.hpp"
#include "ui/import/import_dialog.hpp"
#include "ui/study/pair_map.hpp"
#include "ui/study/save_chart.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

using State = Document::State;
using user::find;

const Advice& adviceOf(const Workbench& bench) {
  return bench.document.shown().results->advice().value();
}

Choice playedBy(const Playback& lane) {
  return {lane.policy().arm, lane.persistence()};
}

QMenu& headerMenu(const Workbench& bench) {
  return find<QMenu>(bench.window, "Policy as a C++ header");
}

bool statusSays(const Workbench& bench, const QString& text) {
  return QTest::qWaitFor([&] { return bench.window.statusBar()->toolTip().contains(text); },
                         patience);
}

}  // namespace

class AdviceWindowTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void initTestCase() { Workbench::keepRunsApart(); }
  void cleanup() { Workbench::removeRuns(); }

  void theChartTheViewerAndTheHeatMapShowTheAdvice() {
    Workbench bench;
    bench.window.resize(1366, 730);
    QCoreApplication::processEvents();
    const QSize tabs = find<QTabWidget>(bench.window).size();
    QVERIFY(bench.learnCartpole());
    const Advice& advice = adviceOf(bench);
    QCOMPARE(advice.verdict, Verdict::Adopt);
    QCOMPARE(playedBy(bench.lane(0)), (Choice{0, 1}));
    QCOMPARE(playedBy(bench.lane(1)), advice.choice);

    bench.showTab("Results");
    QCoreApplication::processEvents();
    QCOMPARE(find<QTabWidget>(bench.window).size(), tabs);
    auto& chart = find<CurveChart>(bench.window, "rate");
    chart.repaint();
    const Plot& plot = chart.plot();
    QCOMPARE_LT(chart.y(), find<QTableView>(bench.window, "results").y());
    QCOMPARE(plot.x.ticks().front().label, "6.25 Hz");
    QVERIFY(plot.advised.value().choice == advice.choice);
    QVERIFY(plot.advisedLabel.startsWith("Advised: "));
    QVERIFY(plot.y.range.contains(plot.levels.at(0).earned.mean));

    const CurvePoint slowest = plot.curves.at(0).points.front();
    const QPoint place = chart.positionOf(slowest).toPoint();
    QTest::mouseMove(bench.window.windowHandle(), chart.mapTo(&bench.window, place));
    QVERIFY(chart.readout().rows.at(0).name.endsWith("run at k′ = 8"));
    QTest::mouseClick(&chart, Qt::LeftButton, {}, place);
    QCOMPARE(playedBy(bench.lane(1)), slowest.choice.value());
    QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.positionOf(*plot.advised).toPoint());
    QCOMPARE(playedBy(bench.lane(1)), advice.choice);

    bench.showTab("Study");
    const QPoint cell = find<PairMap>(bench.window).advisedCell().value();
    QCOMPARE((Choice{cell.y(), bench.experiment().persistences.at(cell.x())}), advice.choice);
  }

  void anExportRunsAtTheAdvisedRateUnlessAnotherIsChosen() {
    const QTemporaryDir folder;
    Workbench bench;
    QVERIFY(bench.learnCartpole());
    const Choice advised = adviceOf(bench).choice;
    const int learnedAt = bench.document.shown().problem.arms[advised.arm].persistence;
    QVERIFY(advised.runAt != learnedAt);

    clickEntry(headerMenu(bench), 0);
    QCOMPARE(headerMenu(bench).actions().front()->text(),
             QString("Advised: k = %1, run at k′ = %2…").arg(learnedAt).arg(advised.runAt));
    bench.nameFile(folder.filePath("advised"));
    QVERIFY(statusSays(bench, "the verdict is adopt"));
    QVERIFY(bytesOf(folder.filePath("advised.hpp"))
                .contains("persistence = " + QByteArray::number(advised.runAt) + ';'));

    clickEntry(*headerMenu(bench).findChildren<QMenu*>().front(), 2);
    bench.nameFile(folder.filePath("other"));
    QVERIFY(statusSays(bench, "learned at k = 1, run at k′ = 8"));
    QVERIFY(bytesOf(folder.filePath("other.hpp")).contains("persistence = 8;"));
  }

  void anotherJudgeExtendsTheResult() {
    Workbench bench;
    QVERIFY(bench.learnCartpole());
    const std::filesystem::path path = bench.document.shown().path;
    bench.choose("judge", "index");
    QCOMPARE(find<QPushButton>(bench.window, "run").text(), "Extend");
    user::click(bench.window, "run");
    QVERIFY(bench.reaches(State::Finished));
    QCOMPARE(bench.document.shown().path, path);
    QVERIFY(bench.label("advice").startsWith("Unchecked"));
    QVERIFY(find<CurveChart>(bench.window, "rate").plot().advisedLabel.startsWith("Bₖ's choice"));
  }

  void aVerdictOfKeepExplainsAndExportsNothing() {
    Workbench bench;
    bench.choose("task", "FX trading");
    user::type(bench.window, "runs", "1");
    user::type(bench.window, "episodes", "3");
    user::type(bench.window, "iterations", "4");
    user::type(bench.window, "fee", "0.1");
    user::type(bench.window, "judge-episodes", "8");
    user::click(bench.window, "run");
    QVERIFY(bench.reaches(State::Finished));
    QVERIFY2(bench.label("advice").startsWith("Keep"), qPrintable(bench.label("advice")));
    const Plot& plot = find<CurveChart>(bench.window, "rate").plot();
    QVERIFY(!plot.advised && plot.levels.size() > 1);
    for (const BaselineEstimate& level : plot.levels) {
      QVERIFY(plot.y.range.contains(level.earned.mean));
    }

    clickEntry(headerMenu(bench), 0);
    QVERIFY(bench.window.findChild<QFileDialog*>() == nullptr);
    const QString message = bench.answer("OK");
    QVERIFY2(message.contains("No policy is advised") && !message.contains("--"),
             qPrintable(message));
  }

  void aPlannerHasNoRateChart() {
    Workbench bench;
    bench.showTab("Results");
    QVERIFY(find<CurveChart>(bench.window, "rate").isVisible());
    bench.choose("task", "Optimal replacement");
    QVERIFY(!find<CurveChart>(bench.window, "rate").isVisible());
  }

  void aPictureDoesNotReplaceTheLog() {
    const test::Files files;
    std::string rows = "level,action,reward\n";
    for (int row = 0; row < 60; ++row) {
      rows += fmt::format("{},{},{}\n", row % 7, row % 2, row % 3);
    }
    const std::string log = files.write(rows);
    for (const char* picture : {"link.png", "link.gif"}) {
      std::filesystem::create_symlink(log, files.path(picture));
    }
    Workbench bench;
    bench.drop({log});
    QTRY_VERIFY(bench.window.findChild<ImportDialog*>() != nullptr && bench.isEnabled("use"));
    user::click(bench.window, "use");
    user::click(bench.window, "run");
    QVERIFY(bench.reaches(State::Finished));

    VERIFY_REFUSED(saveChart(bench.document.shown().path, builtInTasks(), "selection_index",
                             pathText(files.path("link.png"))),
                   "is an input");
    bench.chooseFile("gif", pathText(files.path("link.gif")));
    bench.answer("Replace");
    QVERIFY(bench.answer("OK").contains("is an input"));
    QCOMPARE(bytesOf(pathText(log)).toStdString(), rows);
  }
};

}  // namespace pfqi

QTEST_MAIN(pfqi::AdviceWindowTest)
#include "advice_window_test.moc"
