#include "core/forest/extra_trees.hpp"

#include <cmath>
#include <numeric>

#include <QTest>

#include "core/base/input_error.hpp"
#include "core/experiment/experiment.hpp"
#include "core/forest/forest_q.hpp"
#include "tests/support/batches.hpp"

namespace pfqi {
namespace {

using namespace test;

/// A fitter together with all that must outlive it.
struct Fit {
  Fit(Batch given, const Experiment& experiment)
      : batch(std::move(given)),
        regressor(makeExtraTrees(batch, experiment.learning.layout, experiment.forest, control)) {}

  [[nodiscard]] std::vector<double> answer(Query query) const {
    std::vector<double> answers(batch.transitions.size());
    fitter->answer(query, answers);
    return answers;
  }

  Batch batch;
  RunControl control;
  std::unique_ptr<Regressor> regressor;
  std::unique_ptr<Fitter> fitter = regressor->makeFitter({}, control);
};

Experiment forestSettings(Layout layout, int trees) {
  Experiment experiment;
  experiment.learning.layout = layout;
  experiment.forest.trees = trees;
  return experiment;
}

/// With one feature, a single rejected threshold would leave a wide leaf.
Experiment singleFeatureSettings() {
  Experiment experiment;
  experiment.forest.minLeaf = 1;
  experiment.forest.minSplit = 2;
  return experiment;
}

double wave(std::span<const double> state, Action action) {
  return std::sin(3 * state[0]) * (action % 2 == 0 ? 1 : -1) + 0.01 * action;
}

}  // namespace

class ExtraTreesTest : public QObject {
  Q_OBJECT

  static void addLayouts() {
    QTest::addColumn<Layout>("layout");
    QTest::addColumn<std::vector<std::vector<double>>>("levels");
    using Levels = std::vector<std::vector<double>>;
    QTest::newRow("few forests") << Layout::PerAction << Levels{{0, 1, 2}};
    QTest::newRow("many forests") << Layout::PerAction << Levels{{0, 1, 2}, {0, 1, 2, 3}};
    QTest::newRow("joint, few actions") << Layout::Joint << Levels{{-2, 0, 2}};
    QTest::newRow("joint, many actions")
        << Layout::Joint << Levels{{-1, 0, 1}, {0, 5}, {-1, 0.1, 0.2, 7}};
  }

 private Q_SLOTS:
  void answersAgreeWithTheFunction_data() { addLayouts(); }
  void answersAgreeWithTheFunction() {
    QFETCH(Layout, layout);
    QFETCH(std::vector<std::vector<double>>, levels);
    Fit fit(randomBatch(1500, 3, ActionSet::grid(levels), 1), forestSettings(layout, 7));
    int iteration = 0;
    for (const FitEffort effort :
         {FitEffort{.draft = true}, {Structure::Reused, true}, {}, {Structure::Reused}}) {
      ++iteration;
      fit.fitter->fit(
          targetsOf(fit.batch, [&](auto s, Action a) { return wave(s, a + iteration); }), iteration,
          effort);
      const auto held = fit.answer(Query::Held);
      const auto taken = fit.answer(Query::Taken);
      const auto best = fit.answer(Query::Best);
      const auto q = fit.fitter->function();
      for (std::size_t i = 0; i < taken.size(); ++i) {
        const Transition& transition = fit.batch.transitions[i];
        const auto now = q->values(fit.batch.state(transition.state));
        const auto next = q->values(fit.batch.state(transition.next));
        QVERIFY(std::abs(taken[i] - now[transition.action]) < 1e-6);
        QVERIFY(transition.terminal || std::abs(held[i] - next[transition.action]) < 1e-6);
        QVERIFY(transition.terminal || std::abs(best[i] - std::ranges::max(next)) < 1e-6);
      }
    }
  }

  void predictsUnseenStates_data() { addLayouts(); }
  void predictsUnseenStates() {
    QFETCH(Layout, layout);
    QFETCH(std::vector<std::vector<double>>, levels);
    Fit fit(randomBatch(6000, 2, ActionSet::grid(levels), 2), forestSettings(layout, 20));
    fit.fitter->fit(targetsOf(fit.batch, wave), 1, {});
    const auto q = fit.fitter->function();
    const Batch unseen = randomBatch(500, 2, fit.batch.actions, 3);
    double error = 0;
    for (const Transition& transition : unseen.transitions) {
      const auto state = unseen.state(transition.state);
      error += std::abs(q->values(state)[transition.action] - wave(state, transition.action)) / 500;
    }
    QVERIFY2(error < 0.05, qPrintable(QString::number(error)));  // The mean would be 0.6 off.
  }

  void survivesStorage_data() { addLayouts(); }
  void survivesStorage() {
    QFETCH(Layout, layout);
    QFETCH(std::vector<std::vector<double>>, levels);
    Fit fit(randomBatch(2000, 3, ActionSet::grid(levels), 4), forestSettings(layout, 3));
    fit.fitter->fit(targetsOf(fit.batch, wave), 1, {});
    const auto q = fit.fitter->function();
    const auto bytes = q->encode();
    const auto decoded = decodeForestQ(bytes, 3, fit.batch.actions);
    for (StateIndex state = 0; state < fit.batch.stateCount(); ++state) {
      QVERIFY(decoded->values(fit.batch.state(state)) == q->values(fit.batch.state(state)));
    }
    QVERIFY(decoded->encode() == bytes);
    QVERIFY_THROWS_EXCEPTION(InputError, decodeForestQ(bytes, 4, fit.batch.actions));
  }

  void damagedBytesAreRefusedOrHarmless_data() { addLayouts(); }
  void damagedBytesAreRefusedOrHarmless() {
    QFETCH(Layout, layout);
    QFETCH(std::vector<std::vector<double>>, levels);
    Fit fit(randomBatch(100, 2, ActionSet::grid(levels), 5), forestSettings(layout, 2));
    fit.fitter->fit(targetsOf(fit.batch, wave), 1, {});
    const auto whole = fit.fitter->function()->encode();
    RandomStream random({});
    int refused = 0;
    for (int trial = 0; trial < 500; ++trial) {
      auto bytes = whole;
      bytes[random.below(static_cast<int>(bytes.size()))] =
          static_cast<std::uint8_t>(random.bits());
      try {
        const auto q = decodeForestQ(bytes, 2, fit.batch.actions);
        QCOMPARE(std::ssize(q->values(fit.batch.state(0))), fit.batch.actions.size());
      } catch (const InputError&) {
        ++refused;
      }
    }
    QVERIFY(refused > 20);
  }

  void fitsAtAnyScale_data() {
    QTest::addColumn<double>("featureOffset");
    QTest::addColumn<double>("featureStep");
    QTest::addColumn<double>("targetOffset");
    QTest::addColumn<double>("targetSize");
    QTest::newRow("size 1") << 0.0 << 1.0 << 0.0 << 1.0;
    QTest::newRow("tiny targets") << 0.0 << 1.0 << 0.0 << 1e-9;
    QTest::newRow("huge targets") << 0.0 << 1.0 << 0.0 << 1e60;
    QTest::newRow("targets far from 0") << 0.0 << 1.0 << 1e9 << 1.0;
    QTest::newRow("tiny features") << 0.0 << 1e-11 << 0.0 << 1.0;
    QTest::newRow("time stamps") << 1.7e9 << 10.0 << 0.0 << 1.0;
  }

  void fitsAtAnyScale() {
    QFETCH(double, featureOffset);
    QFETCH(double, featureStep);
    QFETCH(double, targetOffset);
    QFETCH(double, targetSize);
    Batch batch = emptyBatch(1, numberedActions(1));
    std::vector<double> targets;
    for (int i = 0; i < 1000; ++i) {
      const StateIndex state = batch.addState(std::array{featureOffset + featureStep * i});
      batch.transitions.push_back({state, 0, 0, state, true});
      targets.push_back(targetOffset + targetSize * std::sin(i / 20.0));
    }
    Fit fit(batch, singleFeatureSettings());
    fit.fitter->fit(targets, 1, {});
    const auto fitted = fit.answer(Query::Taken);
    double error = 0;
    for (int i = 0; i < 1000; ++i) {
      error += std::abs(fitted[i] - targets[i]) / targetSize / 1000;
    }
    QVERIFY2(error < 1e-5, qPrintable(QString::number(error)));
  }

  void shapesGrownOnEqualTargetsStillFitLaterOnes() {
    Fit fit(randomBatch(2000, 1, numberedActions(2), 6), singleFeatureSettings());
    fit.fitter->fit(std::vector(2000, 1.0), 1, {});
    QVERIFY(fit.answer(Query::Taken) == std::vector(2000, 1.0));
    const auto targets = targetsOf(fit.batch, wave);
    fit.fitter->fit(targets, 2, {Structure::Reused});
    const auto fitted = fit.answer(Query::Taken);
    for (std::size_t i = 0; i < targets.size(); ++i) {
      QVERIFY(std::abs(fitted[i] - targets[i]) < 1e-5);
    }
  }

  void anActionNeverTakenIsNeverChosen() {
    for (const int actions : {4, 20}) {
      Batch batch = randomBatch(200, 2, numberedActions(actions), 7);
      for (Transition& transition : batch.transitions) {
        transition.action = 1 + transition.action % 2;
        transition.terminal = false;
      }
      Fit fit(batch, forestSettings(Layout::PerAction, 5));
      fit.fitter->fit(targetsOf(batch, [](auto, Action a) { return -1.0 * a; }), 1, {});
      for (const double best : fit.answer(Query::Best)) {
        QVERIFY(std::abs(best + 1) < 1e-6);
      }
      QCOMPARE(greedyAction(fit.fitter->function()->values(batch.state(0))), 1);
    }
  }

  void tooManyFeaturesAreRefused() {
    const Batch batch = randomBatch(2, maxFeatures, numberedActions(2), 8);
    QVERIFY_THROWS_NO_EXCEPTION(Fit(batch, forestSettings(Layout::PerAction, 1)));
    QVERIFY_THROWS_EXCEPTION(InputError, Fit(batch, forestSettings(Layout::Joint, 1)));
  }
};

}  // namespace pfqi

QTEST_APPLESS_MAIN(pfqi::ExtraTreesTest)
#include "extra_trees_test.moc"
