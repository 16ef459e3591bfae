#include "ui/charts/axis.hpp"

#include <cmath>

#include <QTest>

#include "core/base/random.hpp"
#include "ui/charts/plot.hpp"

namespace pfqi {
namespace {

QStringList labels(const Axis& axis) {
  QStringList texts;
  for (const Tick& tick : axis.ticks()) {
    texts << tick.label;
  }
  return texts;
}

Curve curveThrough(std::initializer_list<double> means) {
  Curve curve;
  for (double iteration = 0; const double mean : means) {
    curve.points.push_back({iteration += 10, {mean, std::nullopt, 1}});
  }
  return curve;
}

}  // namespace

class AxisTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void ticksAreRound_data() {
    QTest::addColumn<double>("low");
    QTest::addColumn<double>("high");
    QTest::addColumn<QString>("expected");
    QTest::newRow("returns") << 9.8 << 239.5 << "0 50 100 150 200 250";
    QTest::newRow("constant") << -100.0 << -100.0 << "−110 −105 −100 −95 −90";
    QTest::newRow("constant but for rounding") << 0.3 << 0.1 + 0.2 << "0.28 0.30 0.32";
    QTest::newRow("zero") << 0.0 << 0.0 << "−1.0 −0.5 0 0.5 1.0";
    QTest::newRow("tiny") << 1e-15 << 4e-15 << "1e−15 2e−15 3e−15 4e−15";
    QTest::newRow("huge") << -1e12 << 2e12 << "−1e12 0 1e12 2e12";
  }
  void ticksAreRound() {
    QFETCH(double, low);
    QFETCH(double, high);
    QFETCH(QString, expected);
    QCOMPARE(labels(Axis::around({low, high}, Axis::Scale::Linear)).join(' '), expected);
  }

  void logarithmicTicksAreDecades() {
    const Axis axis = Axis::around({0.002, 30}, Axis::Scale::Logarithmic);
    QCOMPARE(labels(axis).join(' '), "0.001 0.01 0.1 1 10 100");
    QCOMPARE(axis.fraction(0.1), 0.4);
    QCOMPARE(axis.value(0.4), 0.1);
    QVERIFY(axis.fraction(0) < 0);
  }

  void anyRangeGetsReadableTicks() {
    RandomStream random({.seed = 7});
    for (int trial = 0; trial < 2000; ++trial) {
      const bool linear = trial % 2 == 0;
      const double size = std::pow(10, random.uniform(-30, 30));
      const double low = size * random.uniform(linear ? -1 : 0.01, 1);
      const double high = low + size * std::pow(10, random.uniform(-12, 12));
      const Axis axis =
          Axis::around({low, high}, linear ? Axis::Scale::Linear : Axis::Scale::Logarithmic);
      QVERIFY(axis.range.low < low && high < axis.range.high);
      QStringList texts = labels(axis);
      QVERIFY2(texts.size() >= 2 && texts.size() <= 8, qPrintable(texts.join(' ')));
      QCOMPARE(texts.removeDuplicates(), 0);
      for (const Tick& tick : axis.ticks()) {
        const double written = QString(tick.label).replace("−", "-").toDouble();
        QVERIFY(std::abs(axis.fraction(written) - axis.fraction(tick.value)) < 1e-6);
      }
    }
  }

  void theIndexIsFittedToItsLateValues() {
    const std::vector curves{curveThrough({-9000, -2000, -80, -60, -58}),
                             curveThrough({-500, -76, 90, 110, 122})};
    const Range late =
        fitValueAxis({.metric = Metric::SelectionIndex, .curves = curves}, {0, 50}).range;
    QVERIFY(late.contains(-80) && late.contains(122) && late.span() < 300);
    QVERIFY(fitValueAxis({.metric = Metric::SelectionIndex, .curves = curves}, {0, 20})
                .range.contains(-2000));
    QVERIFY(fitValueAxis({.metric = Metric::ExpectedReturn, .curves = curves}, {0, 50})
                .range.contains(-9000));
  }

  void onlyANearBaselineWidensTheAxis() {
    const Figure figure{.curves = {curveThrough({100, 200})}, .levels = {{{}, {60}}, {{}, {900}}}};
    const Range range = fitValueAxis(figure, {0, 50}).range;
    QVERIFY(range.contains(60) && !range.contains(900));
    QVERIFY(fitValueAxis(figure, {0, 50}, Levels::All).range.contains(900));
  }

  void ratesBelowOneKeepTheirOwnLabels() {
    const Plot plot = plotOf({.discrete = true,
                              .curves = {{.points = {{0.25, {1}}, {0.5, {2}}, {0.51, {2}}}}},
                              .xLabels = {{0.25, "0.25 Hz"}, {0.5, "0.5 Hz"}, {0.51, "0.51 Hz"}}});
    QCOMPARE(plot.x.ticks(), (std::vector<Tick>{{0.25, "0.25 Hz"}, {0.5, "0.5 Hz"}}));
  }

  void residualsOverDecadesAreLogarithmicUnlessOneIsZero() {
    const auto scaleFor = [](const Curve& curve) {
      return fitValueAxis({.metric = Metric::BellmanResidual, .curves = {curve}}, {0, 30}).scale;
    };
    QCOMPARE(scaleFor(curveThrough({5, 0.3, 0.001})), Axis::Scale::Logarithmic);
    QCOMPARE(scaleFor(curveThrough({5, 0.3, 0})), Axis::Scale::Linear);
  }
};

}  // namespace pfqi

QTEST_GUILESS_MAIN(pfqi::AxisTest)
#include "axis_test.moc"
