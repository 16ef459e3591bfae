// Room for the parts and the panes, figures for a paper, and the manual.

#include <QCheckBox>
#include <QListWidget>
#include <QScrollBar>
#include <QSpinBox>
#include <QTemporaryDir>
#include <QTextBrowser>

#include "tests/ui/workbench.hpp"
#include "ui/charts/figure_dialog.hpp"
#include "ui/dialogs/manual.hpp"
#include "ui/map/map_canvas.hpp"
#include "ui/study/save_chart.hpp"
#include "ui/theme/colors.hpp"
#include "ui/viewer/pane_layout.hpp"

namespace pfqi {
namespace {

using State = Document::State;
using user::find;

QSize pictureSize(const Workbench& bench) {
  QTest::qWait(20);
  return find<QWidget>(find<QWidget>(bench.window, "pane0"), "scene").size();
}

int pixelsOf(const QImage& image, const QColor& color) {
  int count = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      count += image.pixel(x, y) == color.rgb() ? 1 : 0;
    }
  }
  return count;
}

}  // namespace

class LayoutTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void initTestCase() { Workbench::keepRunsApart(); }
  void cleanup() { Workbench::removeRuns(); }

  void theWindowFitsAProjectorAndItsPicturesGrowWithIt() {
    Workbench bench;
    bench.runSmall();
    QVERIFY(bench.reaches(State::Finished));
    bench.window.resize(1920, 1040);
    const QSize large = pictureSize(bench);
    QCOMPARE_GT(std::min(large.width(), large.height()), 330);
    QCOMPARE_LT(large.height(), 1.6 * large.width());

    user::click(bench.window, "addPane");
    user::click(bench.window, "addPane");
    bench.window.resize(1366, 730);
    QTRY_COMPARE_GT(pictureSize(bench).height(), 130);
    QCOMPARE_LE(bench.window.minimumSizeHint().width(), 1016);
    QCOMPARE_LE(bench.window.minimumSizeHint().height(), 700);
  }

  void thePanesNeverTakeMoreThanTheirSpace() {
    RandomStream random({});
    for (int trial = 0; trial < 2000; ++trial) {
      const QSize space(400 + random.below(1500), 520 + random.below(600));
      const int panes = 1 + random.below(4);
      const PaneLayout layout = bestLayout(space, panes, random.uniform(0.7, 2), 14);
      QCOMPARE_LE(layout.columns * layout.picture.width(), space.width());
      QCOMPARE_LE((panes + layout.columns - 1) / layout.columns * layout.picture.height(),
                  space.height());
      QCOMPARE_GT(std::min(layout.picture.width(), layout.picture.height()), 90);
    }
  }

  void eachPartCanBePutAwayOrFillTheWindow() {
    Workbench bench;
    bench.window.resize(1366, 730);
    const auto& viewer = find<Viewer>(bench.window);
    user::click(bench.window, "show-part0");
    QVERIFY(!bench.form.isVisible());
    find<QAction>(bench.window, "fill-part2").trigger();
    QTRY_VERIFY(viewer.width() > 1300);
    find<QAction>(bench.window, "fill-part2").trigger();
    QVERIFY(bench.form.isVisible() && find<QTabWidget>(bench.window).isVisible());
    for (const QString part : {"show-part0", "show-part1", "show-part2"}) {
      user::click(bench.window, part);
    }
    QVERIFY(viewer.isVisible());

    const auto sizeOf = [&](const QString& name) {
      return find<QWidget>(bench.window, name).font().pointSizeF();
    };
    const double run = sizeOf("run");
    const double advice = sizeOf("advice");
    find<QAction>(bench.window, "full-screen").trigger();
    QVERIFY(bench.window.isFullScreen());
    QTRY_VERIFY(sizeOf("run") > 1.25 * run && sizeOf("advice") > 1.25 * advice);
    find<QAction>(bench.window, "full-screen").trigger();
    QTRY_COMPARE(sizeOf("advice"), advice);
  }

  void identicalCurvesBothShow() {
    const std::vector<CurvePoint> flat{{0, {1}}, {5, {1}}, {10, {1}}};
    CurveChart chart;
    chart.setPlot(plotOf({.curves = {{"", 0, flat}, {"", 1, flat}, {"", 2, flat}}}));
    chart.resize(500, 300);
    const QImage image = chart.picture({}, 3);
    for (const int hue : {0, 1, 2}) {
      QCOMPARE_GT(pixelsOf(image.copy(0, image.height() / 4, image.width(), image.height()),
                           hueColor(hue, Qt::white)),
                  500);
    }
  }

  void fewRunsAreShownAsThemselvesAndTwoKNeverShareAColour() {
    Workbench bench;
    const auto runAt = [&](std::vector<int> persistences) {
      Experiment experiment = bench.experiment();
      experiment.persistences = std::move(persistences);
      bench.form.setExperiment(bench.form.subject(), experiment);
      bench.runSmall("3");
      return bench.reaches(State::Finished);
    };
    QVERIFY(runAt({1, 3}));
    const Plot& plot = find<CurveChart>(bench.window, "expected_return").plot();
    QTRY_VERIFY(plot.curves.size() == 2 && plot.spread == Spread::Runs);
    QCOMPARE(plot.curves[0].runs.size(), 3U);
    bench.choose("spread", "Means");
    QTRY_COMPARE(plot.spread, Spread::None);

    find<QAction>(bench.window, "duplicate").trigger();
    QVERIFY(runAt({1, 2}));
    QTRY_COMPARE(plot.curves.size(), 4U);
    QCOMPARE(plot.curves[2].hue, plot.curves[0].hue);
    QCOMPARE_NE(plot.curves[3].hue, plot.curves[1].hue);
  }

  void aFigureHasItsSizeAndThePublishedReturns() {
    Workbench bench;
    bench.runSmall();
    QVERIFY(bench.reaches(State::Finished));
    QTRY_VERIFY(!bench.curves("selection_index").empty());
    auto& chart = find<CurveChart>(bench.window, "expected_return");
    Q_EMIT chart.customContextMenuRequested({});
    find<QMenu>(chart).actions().front()->trigger();
    auto& dialog = find<FigureDialog>(bench.window);
    find<QCheckBox>(dialog, "figure-panels").click();
    find<QSpinBox>(dialog, "figure-height").setValue(127);
    user::click(dialog, "save-png");
    const QTemporaryDir folder;
    bench.nameFile(folder.filePath("a.png"));
    QTRY_VERIFY(std::abs(QImage(folder.filePath("a.png")).height() - 1500) < 4);

    saveChart(bench.document.shown().path, builtInTasks(), "curves", folder.filePath("a.svg"),
              {.dashes = true});
    const QByteArray svg = bytesOf(folder.filePath("a.svg"));
    QVERIFY(svg.contains("Bellman residual") && svg.contains("Expected return") &&
            svg.contains("stroke-dasharray"));
    QCOMPARE(svg.count(">k = 4<"), 1);

    bench.showTab("Study");
    bench.choose("figure", "Return beside the published one");
    QCOMPARE(bench.curves("published").back().points[2].value.mean, 239.5);
    const QAbstractItemModel& numbers = *find<QTableView>(bench.window, "figure-numbers").model();
    QCOMPARE(numbers.index(1, 0).data(), "Published");
    QCOMPARE(numbers.index(1, 3).data(), "239.5 ± 4.4");
  }

  void theMapOpensOnWhatMattersAndShowsWalls() {
    Workbench bench;
    QVERIFY(bench.learnCartpole());
    bench.showTab("Map");
    const auto& canvas = find<MapCanvas>(bench.window);
    QTRY_VERIFY_WITH_TIMEOUT(canvas.hasFigure(), patience);
    QCOMPARE(find<QComboBox>(bench.window, "map-up").currentText(), "angular_velocity");
    QCOMPARE(find<QComboBox>(bench.window, "map-across").currentText(), "angle");

    bench.choose("task", "Grid world");
    bench.runSmall("1");
    QVERIFY(bench.reaches(State::Finished));
    QTRY_VERIFY_WITH_TIMEOUT(canvas.hasFigure(), patience);
    QVERIFY(canvas.maps()[0].cells[0].possible && !canvas.maps()[0].cells[6].possible);
  }

  void aPausedViewerGetsTheLastPolicies() {
    Workbench bench;
    user::type(bench.window, "iterations", "256");
    user::type(bench.window, "trees", "5");
    user::type(bench.window, "runs", "1");
    user::click(bench.window, "run");
    QTRY_VERIFY_WITH_TIMEOUT(bench.isEnabled("step"), patience);
    user::click(bench.window, "step");
    QVERIFY(bench.reaches(State::Finished));
    QCOMPARE(bench.lane(0).policy().iteration, 256);
    QVERIFY(!find<Viewer>(bench.window).player()->playing());
    user::click(bench.window, "go-deploy");
    QVERIFY(find<QWidget>(bench.window, "deploy").isVisible());
  }

  void everyLinkOfTheManualLeadsToItsPlace() {
    const Workbench bench;
    find<QAction>(bench.window, "manual").trigger();
    auto& list = find<QListWidget>(find<Manual>(bench.window));
    auto& pages = find<QTextBrowser>(find<Manual>(bench.window));
    QCOMPARE(list.count(), QDir(":/manual/docs").entryList({"*.md"}).size() + 1);
    for (int row = 0; row < list.count(); ++row) {
      const QUrl page = list.item(row)->data(Qt::UserRole).toUrl();
      for (const auto& link :
           QRegularExpression(R"(\]\((.*?)\))").globalMatch(bytesOf(':' + page.path()))) {
        const QUrl target = page.resolved(link.captured(1));
        QVERIFY2(QFile::exists(':' + target.path()), qPrintable(target.toString()));
        if (target.hasFragment()) {
          pages.setSource(target);
          QVERIFY2(pages.textCursor().blockFormat().headingLevel() > 1,
                   qPrintable(target.toString()));
        }
      }
    }
    pages.setSource(QUrl("qrc:/manual/docs/window.md#deploy"));
    QCOMPARE_GT(pages.verticalScrollBar()->value(), 1000);
    QCOMPARE(list.currentItem()->text(), "The window");
  }
};

}  // namespace pfqi

QTEST_MAIN(pfqi::LayoutTest)
#include "layout_test.moc"
