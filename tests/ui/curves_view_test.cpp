#include "ui/charts/curves_view.hpp"

#include <QPainter>

#include "tests/support/train.hpp"
#include "tests/ui/user.hpp"
#include "ui/charts/chart_renderer.hpp"
#include "ui/charts/clipping.hpp"
#include "ui/charts/curve_chart.hpp"
#include "ui/theme/colors.hpp"

namespace pfqi {
namespace {

/// Two arms and two runs, on show, with points at every tenth iteration up to 80 of 100.
struct Fixture {
  Problem problem = test::problemOf(Experiment{
      .task = "cartpole", .persistences = {1, 5}, .runs = 2, .learning = {.iterations = 100}});
  std::shared_ptr<Results> results = std::make_shared<Results>(problem.experiment);
  CurvesView view;

  Fixture() {
    view.resize(700, 560);
    view.setResults(problem, results);
    view.show();
  }

  /// Arm 0 rises with the iteration and arm 1 stays at 20; the two runs lie `spread` apart.
  void addPoint(int iteration, double scale = 1, double spread = 1) {
    for (const int arm : {0, 1}) {
      for (const int run : {0, 1}) {
        Checkpoint checkpoint{arm, run, iteration, {}};
        checkpoint.values.values.fill(scale * ((arm == 0 ? iteration : 20) + spread * (run - 0.5)));
        results->add(checkpoint);
      }
      view.refreshArm(arm);
    }
  }

  [[nodiscard]] bool grow(double scale = 1, double spread = 1) {
    for (int iteration = 10; iteration <= 80; iteration += 10) {
      addPoint(iteration, scale, spread);
    }
    return allCharts([](const Plot& plot) { return plot.curves.size() == 2; });
  }

  /// Waits until this holds for each chart, and they have been painted.
  [[nodiscard]] bool allCharts(const std::function<bool(const Plot&)>& holds) {
    const bool held = QTest::qWaitFor([&] {
      return std::ranges::all_of(view.findChildren<CurveChart*>(),
                                 [&](const CurveChart* chart) { return holds(chart->plot()); });
    });
    QCoreApplication::processEvents();
    return held;
  }

  [[nodiscard]] CurveChart& chart() const {
    return user::find<CurveChart>(view, "expected_return");
  }
};

/// The bounds of the pixels in an arm's colour.
QRect drawnLine(CurveChart& chart, int arm) {
  const QImage image = chart.grab().toImage();
  const QColor wanted = hueColor(arm, chart.palette());
  QRect bounds;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const QColor pixel = image.pixelColor(x, y);
      if (std::abs(pixel.red() - wanted.red()) + std::abs(pixel.green() - wanted.green()) +
              std::abs(pixel.blue() - wanted.blue()) <
          60) {
        bounds |= QRect(x, y, 1, 1);
      }
    }
  }
  return bounds;
}

}  // namespace

class CurvesViewTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void theGridLiesWhereTheCurvesDoFromTheFirstPictureOn() {
    ChartRenderer renderer;
    const Plot plot{{.curves = {{"k = 1", 0, {{40, {5}}, {60, {5}}}}}}, {{0, 100}}, {{0, 10}}};
    for (const QSize size : {QSize(300, 240), QSize(420, 200)}) {
      QImage image(size, QImage::Format_ARGB32);
      image.fill(Qt::transparent);
      QPainter painter(&image);
      const QRect area = renderer.render(painter, image.rect(), plot, QPalette()).toRect();
      const int middle = area.center().x();
      const auto inked = [&](int y) { return qAlpha(image.pixel(middle + 9, y)) > 0; };
      QVERIFY(inked(area.top()) || inked(area.top() + 1));
      for (int y = 0; y < area.top() - 1; ++y) {
        QVERIFY(!inked(y));
      }
    }
  }

  void linesAndBandsAreCutToTheAxes() {
    using Points = QList<QPointF>;
    const Points line{{-1, 0.5}, {0.2, 0.5}, {0.4, 1.5}, {0.6, 0.5}};
    QCOMPARE(clipLine(line),
             (QList<Points>{{{0, 0.5}, {0.2, 0.5}, {0.3, 1}}, {{0.5, 1}, {0.6, 0.5}}}));
    QCOMPARE(clipEdge(line.mid(1)), (Points{{0.2, 0.5}, {0.3, 1}, {0.4, 1}, {0.5, 1}, {0.6, 0.5}}));
  }

  void aConstantCurveIsAFlatLine_data() {
    QTest::addColumn<double>("scale");
    QTest::newRow("usual") << 1.0;
    QTest::newRow("tiny") << 1e-15;
    QTest::newRow("huge and negative") << -1e18;
  }
  void aConstantCurveIsAFlatLine() {
    QFETCH(double, scale);
    Fixture fixture;
    QVERIFY(fixture.grow(scale, 0));
    user::click(user::chip(fixture.view, "k = 1"));
    QVERIFY(fixture.allCharts([](const Plot& plot) { return plot.curves.size() == 1; }));
    const QRect line = drawnLine(fixture.chart(), 1);
    QVERIFY(line.width() > fixture.chart().width() / 2);
    QVERIFY(line.height() <= 2);
    QVERIFY(fixture.chart().plot().y.ticks().size() >= 3);
  }

  void theLegendHidesAndShowsAnArm() {
    Fixture fixture;
    QVERIFY(fixture.grow());
    QVERIFY(drawnLine(fixture.chart(), 0).height() > 100);
    user::click(user::chip(fixture.view, "k = 1"));
    QVERIFY(fixture.allCharts(
        [](const Plot& plot) { return plot.curves.size() == 1 && plot.curves[0].arm == 1; }));
    QVERIFY(drawnLine(fixture.chart(), 0).isNull());
    user::click(user::chip(fixture.view, "k = 1"));
    QVERIFY(fixture.allCharts([](const Plot& plot) { return plot.curves.size() == 2; }));
  }

  void aBoxZoomIsLinkedAndSurvivesANewPoint() {
    Fixture fixture;
    QVERIFY(fixture.grow());
    QCOMPARE(fixture.chart().plot().x.range, (Range{0, 100}));
    const Axis unzoomed = fixture.chart().plot().y;
    QTest::mousePress(&fixture.chart(), Qt::LeftButton, {}, {200, 60});
    QTest::mouseRelease(&fixture.chart(), Qt::LeftButton, {}, {320, 140});
    QVERIFY(fixture.allCharts([](const Plot& plot) { return plot.x.range.span() < 50; }));
    const Plot zoomed = fixture.chart().plot();
    QVERIFY(zoomed.y.range.span() < unzoomed.range.span() / 2);

    fixture.addPoint(90, 50);
    QVERIFY(fixture.allCharts(
        [&](const Plot& plot) { return plot.curves[0].points.size() == 9 && plot.x == zoomed.x; }));
    QCOMPARE(fixture.chart().plot().y, zoomed.y);

    user::click(fixture.view, "reset-zoom");
    QVERIFY(fixture.allCharts([](const Plot& plot) { return plot.x.range == Range{0, 100}; }));
    QVERIFY(fixture.chart().plot().y.range.contains(4500));
    QVERIFY(!user::find<QWidget>(fixture.view, "reset-zoom").isEnabled());
  }

  void theWheelZoomsAndPansWithinTheIterations() {
    Fixture fixture;
    QVERIFY(fixture.grow());
    user::turnWheel(fixture.chart(), 50);
    QVERIFY(fixture.allCharts([](const Plot& plot) { return qRound(plot.x.range.span()) == 4; }));
    user::turnWheel(fixture.chart(), 500, Qt::ShiftModifier);
    QVERIFY(fixture.allCharts([](const Plot& plot) { return plot.x.range.low == 0; }));
    user::turnWheel(fixture.chart(), -50);
    QVERIFY(fixture.allCharts([](const Plot& plot) { return plot.x.range == Range{0, 100}; }));
  }

  void theCursorReadsTheNearestCheckpoint() {
    Fixture fixture;
    QVERIFY(fixture.grow());
    const QRect line = drawnLine(fixture.chart(), 0);
    QTest::mouseMove(fixture.view.windowHandle(),
                     fixture.chart().mapTo(&fixture.view, line.topRight() + QPoint(3, 20)));
    const Readout readout = fixture.chart().readout();
    QCOMPARE(readout.x, 80.0);
    QCOMPARE(readout.rows.size(), 2U);
    QCOMPARE(readout.rows[0].text, "80.0 ± 6.4");
    QCOMPARE(readout.rows[1].name, "k = 5");
  }
};

}  // namespace pfqi

QTEST_MAIN(pfqi::CurvesViewTest)
#include "curves_view_test.moc"
