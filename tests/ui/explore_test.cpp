// Looking into one result: earlier policies, maps, pushes, studies and pictures.

#include <QImageReader>
#include <QListWidget>
#include <QSlider>
#include <QTemporaryDir>

#include "core/run/evaluate.hpp"
#include "tests/support/input_errors.hpp"
#include "tests/ui/workbench.hpp"
#include "ui/map/map_canvas.hpp"
#include "ui/study/gallery.hpp"
#include "ui/study/pair_map.hpp"
#include "ui/study/save_chart.hpp"

namespace pfqi {
namespace {

using State = Document::State;
using user::find;

void openStudy(const Workbench& bench, const QString& title, const QString& task,
               const QString& button) {
  user::click(bench.window, "studies");
  auto& list = find<QListWidget>(find<Gallery>(bench.window));
  QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                    list.visualItemRect(list.findItems(title, Qt::MatchStartsWith).at(0)).center());
  bench.choose("study-task", task);
  user::click(bench.window, button);
  QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

}  // namespace

class ExploreTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void initTestCase() { Workbench::keepRunsApart(); }
  void cleanup() { Workbench::removeRuns(); }

  void aClickOrTheSliderPlaysThePolicyAsItWas() {
    Workbench bench;
    bench.runSmall("1");
    QVERIFY(bench.reaches(State::Finished));
    QCOMPARE(bench.lane(0).policy().iteration, 16);  // The last policies took over at once.
    auto& chart = find<CurveChart>(bench.window, "expected_return");
    for (const QString hidden : {"k = 1", "k = 2", "k = 8", "k = 16"}) {
      user::click(user::chip(bench.window, hidden));
    }
    QTRY_VERIFY(chart.plot().curves.size() == 1 && chart.plot().curves[0].points.size() == 4);
    chart.repaint();
    QTest::mouseClick(&chart, Qt::LeftButton, {},
                      chart.positionOf(chart.plot().curves[0].points[1]).toPoint());
    QTRY_VERIFY_WITH_TIMEOUT(bench.score().contains("Policy of iteration 8"), patience);
    QCOMPARE(bench.playedArm(), "k = 4");

    // It earns just what was plotted for it.
    Checkpoint again{.arm = 2, .iteration = 8};
    evaluate(bench.document.shown().problem, bench.lane(1).policy().q, again, RunControl());
    QCOMPARE(again.values[Metric::ExpectedReturn].value(),
             chart.plot().curves[0].points[1].value.mean);

    auto& slider = find<QSlider>(bench.window, "iteration");
    QTest::keyClick(&slider, Qt::Key_Home);
    QTRY_COMPARE_WITH_TIMEOUT(bench.lane(0).policy().iteration, 1, patience);
    QTRY_COMPARE_WITH_TIMEOUT(bench.lane(1).policy().iteration, 4, patience);
    QTest::keyClick(&slider, Qt::Key_End);
    QCOMPARE(bench.lane(1).policy().iteration, 16);
  }

  void aDragPushesAndAStartCanBeSet() {
    Workbench bench;
    bench.runSmall("1");
    QVERIFY(bench.reaches(State::Finished));
    user::click(bench.window, "step");
    user::click(bench.window, "setStart");
    auto& dialog = find<QDialog>(bench.window, "start-state");
    find<QLineEdit>(dialog, "position").setText("1.5");
    find<QLineEdit>(dialog, "angular_velocity").setText("0");
    QTest::keyClick(&dialog, Qt::Key_Return);
    QCOMPARE(bench.lane(1).rollout().simulator().state()[0], 1.5);

    auto& scene = find<QWidget>(find<QWidget>(bench.window, "pane0"), "scene");
    QTest::mousePress(&scene, Qt::LeftButton, {}, {80, 40});
    QTest::mouseRelease(&scene, Qt::LeftButton, {}, {40, 40});
    QCOMPARE(bench.lane(1).rollout().simulator().state()[3], -0.6);
    user::click(bench.window, "newStart");
    QCOMPARE_LT(bench.lane(1).rollout().simulator().state()[0], 0.1);
  }

  void theMapShowsWhereReplacingBeatsKeeping() {
    Workbench bench;
    bench.choose("task", "Optimal replacement");
    QVERIFY(find<QWidget>(bench.form, "trees").isHidden() &&
            !find<QWidget>(bench.form, "start-value").isHidden());
    user::type(bench.window, "executions", "200");
    user::type(bench.window, "runs", "2");
    user::click(bench.window, "run");
    QVERIFY(bench.reaches(State::Finished));
    QTRY_COMPARE(bench.curves("value").size(), 4U);
    QTRY_VERIFY(!bench.curves("value_error").empty() &&
                bench.curves("value_error")[0].points.back().x == 20);
    bench.choose("effort", "By steps");
    QTRY_VERIFY(!bench.curves("value_error").empty() &&
                bench.curves("value_error")[0].points.back().x == 800'000);

    user::click(bench.window, "restart");
    bench.showTab("Map");
    auto& canvas = find<MapCanvas>(bench.window);
    QTRY_COMPARE_WITH_TIMEOUT(canvas.maps().size(), 2U, patience);
    const PolicyMap map = canvas.maps()[0];
    QCOMPARE(map.choices[map.cells.at(16).choice], "keep");
    QCOMPARE(map.choices[map.cells.at(48).choice], "replace");
    QCOMPARE_LT(std::abs(map.cells.back().value + 48.7), 1.5);

    QTest::mouseDClick(&canvas, Qt::LeftButton, {}, canvas.areaOf(0).center().toPoint());
    QCOMPARE_LT(std::abs(bench.lane(1).rollout().simulator().state()[0] - 5), 0.2);

    bench.choose("map-right", "Hold k = 2");
    QTRY_VERIFY_WITH_TIMEOUT(canvas.maps().at(1).title.startsWith("Hold k = 2"), patience);
  }

  void aSliderCutsTheMapElsewhere() {
    Workbench bench;
    bench.runSmall("1");
    QVERIFY(bench.reaches(State::Finished));
    user::click(bench.window, "restart");
    bench.showTab("Map");
    const auto& canvas = find<MapCanvas>(bench.window);
    QTRY_COMPARE_WITH_TIMEOUT(canvas.maps().size(), 2U, patience);
    const double before = canvas.maps()[1].cells[2080].value;
    for (QSlider* slider : canvas.parentWidget()->findChildren<QSlider*>()) {
      QTest::keyClick(slider, Qt::Key_End);
    }
    QTRY_VERIFY_WITH_TIMEOUT(canvas.maps()[1].cells[2080].value != before, patience);
  }

  void aCellOfTheHeatMapPlaysItsPair() {
    Workbench bench;
    bench.runSmall();
    QVERIFY(bench.reaches(State::Finished));
    bench.showTab("Study");
    auto& pairs = find<PairMap>(bench.window);
    QVERIFY(pairs.isVisible());
    QTest::mouseClick(&pairs, Qt::LeftButton, {}, pairs.cellAt(3, 0).center().toPoint());
    QCOMPARE(bench.playedArm(), "k = 8");
    QCOMPARE(bench.lane(1).persistence(), 1);
    QTest::keyClick(&pairs, Qt::Key_Right);
    QCOMPARE(bench.lane(1).persistence(), 2);
  }

  void theGalleryRunsAStudyOnAnyTaskThatItSuits() {
    Workbench bench;
    openStudy(bench, "Exact", "Counter-example", "run-study");
    QVERIFY(bench.reaches(State::Finished));
    QTRY_VERIFY_WITH_TIMEOUT(bench.window.findChild<CurveChart*>("exact") != nullptr &&
                                 bench.curves("exact").size() == 3,
                             patience);
    bench.choose("figure", "Loss from persistence, and its bound");
    QCOMPARE(bench.curves("bound").at(2).points.size(), 8U);

    openStudy(bench, "Batch size", "Counter-example", "run-study");
    QVERIFY(bench.reaches(State::Finished));
    QCOMPARE(bench.curves("batch-size").at(0).points.size(), 4U);
    bench.showTab("Curves");
    bench.choose("variant", "10 episodes");
    QTRY_VERIFY(!bench.curves("expected_return").empty() &&
                bench.curves("expected_return")[0].arm == 0);

    openStudy(bench, "A neural", "Pendulum", "open-study");
    QVERIFY(bench.experiment().learning.regressor == RegressorKind::Network);
    QVERIFY(find<QWidget>(bench.form, "trees").isHidden() &&
            !find<QWidget>(bench.form, "epochs").isHidden());
  }

  void chartsAndRolloutsAreSavedAsPictures() {
    const QTemporaryDir folder;
    Workbench bench;
    bench.runSmall();
    QVERIFY(bench.reaches(State::Finished));
    QTRY_COMPARE(bench.curves("selection_index").size(), 5U);
    auto& chart = find<CurveChart>(bench.window, "selection_index");
    Q_EMIT chart.customContextMenuRequested({});
    find<QMenu>(chart).actions().front()->trigger();
    user::click(bench.window, "save-svg");
    bench.nameFile(folder.filePath("index"));
    QTRY_VERIFY(bytesOf(folder.filePath("index.svg")).contains(">k = 16<"));
    QVERIFY(bytesOf(folder.filePath("index.svg")).contains(", sans-serif\""));

    for (const char* key : {"pairs", "rate", "expected_return"}) {
      saveChart(bench.document.shown().path, builtInTasks(), key, folder.filePath("a.pdf"));
      QVERIFY(bytesOf(folder.filePath("a.pdf")).startsWith("%PDF"));
      saveChart(bench.document.shown().path, builtInTasks(), key, folder.filePath("a.png"));
      QCOMPARE_GT(QImage(folder.filePath("a.png")).width(), 1400);
      QVERIFY(!QImage(folder.filePath("a.png")).allGray());
    }
    VERIFY_REFUSED(saveChart(bench.document.shown().path, builtInTasks(), "bound", "a.png"),
                   "It has pairs, rate, execution");

    bench.chooseFile("gif", folder.filePath("pole"));
    QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(folder.filePath("pole.gif")), patience);
    QImageReader gif(folder.filePath("pole.gif"));
    QCOMPARE_GT(gif.imageCount(), 3);
    const QImage first = gif.read();
    QCOMPARE(first.size(), QSize(640, 370));
    QVERIFY(gif.read() != first);
  }
};

}  // namespace pfqi

QTEST_MAIN(pfqi::ExploreTest)
#include "explore_test.moc"
