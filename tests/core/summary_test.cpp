#include "core/results/summary.hpp"

#include <cmath>

#include <QTest>

#include "core/results/advice_text.hpp"
#include "core/results/number_text.hpp"

using namespace pfqi;

namespace {

Results emptyResults(std::vector<int> persistences, int runs) {
  Experiment experiment;
  experiment.evaluation.judge = JudgeSetting::Index;
  experiment.persistences = std::move(persistences);
  experiment.runs = runs;
  experiment.learning.iterations = 64;
  return Results(experiment);
}

void add(Results& results, int arm, int run, int iteration, double index,
         std::optional<double> expectedReturn = {}) {
  Checkpoint checkpoint{arm, run, iteration, {}};
  checkpoint.values[Metric::SelectionIndex] = index;
  checkpoint.values[Metric::ExpectedReturn] = expectedReturn;
  results.add(checkpoint);
}

/// The advice in words. As in a training, B_k's is final once every run has finished.
QString sentence(Results results) {
  if (results.isLearned() && !results.advice()) {
    results.setAdvice(adviceOfIndex(results, summarize(results)));
  }
  const Problem problem = resolve(Subject(Task{.stepSeconds = 0.02}), results.experiment());
  const Summary summary = summarize(results);
  return summary.advice ? QString::fromStdString(adviceText(problem, results, summary).whole())
                        : "none";
}

}  // namespace

class SummaryTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void intervalsAreStudents() {
    QVERIFY(!estimateMean(std::array{7.0}).ci95);
    // The standard errors are 1 and sqrt(1/2); the tables give t = 12.7062 and 2.7764.
    QVERIFY(std::abs(*estimateMean(std::array{1.0, 3.0}).ci95 - 12.7062) < 1e-4);
    const Estimate five = estimateMean(std::array{1e9 + 1, 1e9 + 2, 1e9 + 3, 1e9 + 4, 1e9 + 5});
    QCOMPARE(five.mean, 1e9 + 3);
    QVERIFY(std::abs(*five.ci95 - 2.7764 * std::sqrt(0.5)) < 1e-4);
  }

  void curveAveragesTheRunsThatHaveArrived() {
    Results results = emptyResults({1}, 3);
    add(results, 0, 2, 32, 9);
    add(results, 0, 0, 16, 1);
    add(results, 0, 2, 16, 3);
    const auto curve = results.curve(0, Metric::SelectionIndex);
    QCOMPARE(curve.size(), 2U);
    QCOMPARE(curve[0].iteration, 16);
    QCOMPARE(curve[0].value.mean, 2.0);
    QCOMPARE(curve[0].value.samples, 2);
    QCOMPARE(curve[1].value.mean, 9.0);
    QVERIFY(results.curve(0, Metric::ExpectedReturn).empty());
  }

  void meanIndexDecidesAndLossFollowsEachRun() {
    Results results = emptyResults({1, 4}, 3);
    for (int run = 0; run < 3; ++run) {
      add(results, 0, run, 64, 10, 100 + run);
      add(results, 1, run, 64, run == 0 ? 40 : 9, 131);
    }
    QCOMPARE(sentence(results),
             "Unchecked: act every 4 steps (12.5 Hz). B_k, from the batch alone, is highest at k = "
             "4 on average, but in only 1 of 3 runs. In the simulator it earns 131.0 ± 0.0.");
    const Summary summary = summarize(results);
    QCOMPARE(summary.arms[0].timesSelected, 2);
    QCOMPARE(summary.selectionLoss->mean, (0 + 30 + 30) / 3.0);
  }

  void tieGoesToTheSmallerPersistence() {
    Results results = emptyResults({2, 5}, 1);
    add(results, 1, 0, 65, -3);
    add(results, 0, 0, 64, -3);
    QCOMPARE(summarize(results).selection->arm, 0);
    QCOMPARE(summarize(results).selection->tiedArms, std::vector{1});
    QVERIFY(
        sentence(results).contains("B_k, from the batch alone, is a tie between k = 2, k = 5."));
    QVERIFY(!summarize(results).selectionLoss);
  }

  void restsOnRunsUnderWayUntilOneFinishes() {
    Results results = emptyResults({1, 4}, 2);
    add(results, 0, 0, 8, 1);
    QCOMPARE(sentence(results), "none");
    QCOMPARE(summarize(results).arms[0].iteration, 8);
    QCOMPARE(summarize(results).arms[1].iteration, 0);

    add(results, 1, 0, 4, 2);
    add(results, 0, 1, 8, 1000);
    QVERIFY(sentence(results).startsWith("So far, unchecked: B_k would act every 4 steps"));

    add(results, 1, 1, 4, 2);
    QVERIFY(sentence(results).startsWith("So far, unchecked: B_k would act at every step"));

    add(results, 0, 0, 64, 5);
    add(results, 1, 0, 64, 6);
    QCOMPARE(sentence(results),
             "So far, unchecked: B_k would act every 4 steps (12.5 Hz). B_k, from the batch alone, "
             "is highest at "
             "k = 4 in 1 of 1 run; training has not finished, and early on it favours a large k.");
    QCOMPARE(summarize(results).arms[0].values[Metric::SelectionIndex]->mean, 5.0);
  }

  void onlyALateChangeUnsettles() {
    for (const int overtakesAt : {8, 56, 60, 64}) {
      Results results = emptyResults({1, 4}, 1);
      for (int iteration = 4; iteration <= 64; iteration += 4) {
        add(results, 0, 0, iteration, iteration < overtakesAt ? -1 : 1);
        add(results, 1, 0, iteration, 0);
      }
      QCOMPARE(summarize(results).selection->unsettled, overtakesAt > 56);
      QCOMPARE(sentence(results).contains("changed late"), overtakesAt > 56);
    }
  }

  void sparseCheckpointsDoNotUnsettle() {
    Results results = emptyResults({1, 32}, 1);
    add(results, 0, 0, 56, 1);
    add(results, 0, 0, 64, 1);
    add(results, 1, 0, 32, 0);
    add(results, 1, 0, 64, 2);
    QCOMPARE(sentence(results),
             "Unchecked: act every 32 steps (1.56 Hz). B_k, from the batch alone, is highest at k "
             "= 32 in 1 of 1 run. Nothing has checked what the policy earns.");
  }

  // SciPy's ttest_ind(equal_var=False) gives p = 0.0458 and 0.0531.
  void welchsTestAllowsForUnequalSpreads() {
    const Estimate wide = estimateMean(std::array{10.0, 14.0, 18.0, 22.0});
    QVERIFY(differs(wide, estimateMean(std::array{7.0, 7.5, 8.0, 7.2, 7.8, 7.5})));
    QVERIFY(!differs(wide, estimateMean(std::array{7.5, 8.0, 8.5, 7.7, 8.3, 8.0})));
    QVERIFY(!differs(wide, estimateMean(std::array{1000.0})));
    QVERIFY(differs(estimateMean(std::array{1.0, 1.0}), estimateMean(std::array{2.0, 2.0})));
    QVERIFY(!differs(estimateMean(std::array{1.0, 1.0}), estimateMean(std::array{1.0, 1.0})));
  }

  void theBestReturnSharesItsPlaceWithThoseWithinTheNoise() {
    Results results = emptyResults({1, 2, 4}, 3);
    for (int run = 0; run < 3; ++run) {
      add(results, 0, run, 64, 0, 100 + run);
      add(results, 1, run, 64, 0, 199 + run);
      add(results, 2, run, 64, 0, 200 + run);
    }
    const Summary summary = summarize(results);
    QVERIFY(!summary.arms[0].amongBest && summary.arms[1].amongBest && summary.arms[2].amongBest);
  }

  void aPairIsNamedOnlyBeyondTheNoise() {
    for (const double gain : {1, 50}) {
      Results results = emptyResults({1, 4}, 3);
      for (int run = 0; run < 3; ++run) {
        results.add({0, run, 64, {{100.0, 0.0, 0.0, 1.0}}, {{1, 100.0 + run}, {4, 9.0}}});
        results.add({1, run, 64, {{9.0, 0.0, 0.0, 0.0}}, {{1, 100 + gain + run}, {4, 9.0}}});
      }
      QCOMPARE(sentence(results).endsWith("More, 151.0 ± 2.5, is earned by the policy learned at k "
                                          "= 4, run at k' = 1 (50 Hz)."),
               gain == 50);
      QCOMPARE(summarize(results).betterChoice.has_value(), gain == 50);
    }
  }

  void aLuckyPairDoesNotHideOneThatIsClearlyBetter() {
    Results results = emptyResults({1, 4}, 3);
    for (int run = 0; run < 3; ++run) {
      results.add({0, run, 64, {{100.0, 0.0, 0.0, 1.0}}, {{1, 100.0 + run}, {4, 200.0 * run}}});
      results.add({1, run, 64, {{9.0, 0.0, 0.0, 0.0}}, {{1, 150.0 + run}, {4, 9.0}}});
    }
    QVERIFY(summarize(results).betterChoice.value().choice == (Choice{1, 1}));
  }

  void aChoiceThatTheSimulatorContradictsIsFlagged() {
    for (const int runs : {1, 2}) {
      Results results = emptyResults({4, 16}, runs);
      for (int run = 0; run < runs; ++run) {
        add(results, 0, run, 64, 1, 240 + run);
        add(results, 1, run, 64, 8, 10);
        results.add(BaselineReturn{{}, run, 15.0 + 10 * run});
      }
      const QString text = sentence(results);
      QVERIFY2(text.contains("In the simulator it earns only 10") && text.contains("More, 240") &&
                   text.contains("by the policy learned at k = 4"),
               qPrintable(text));
      QVERIFY(!QString::fromStdString(selectionLossText(summarize(results))).contains("±"));
    }
  }

  void aBaselineWithNoSpreadCanStillBeBetter() {
    Results results = emptyResults({1}, 3);
    for (int run = 0; run < 3; ++run) {
      add(results, 0, run, 64, 1, -10 - run);
      results.add(BaselineReturn{{Baseline::Kind::Rule, "Stay flat"}, run, 0});
    }
    QVERIFY(sentence(results).contains("earns only -11.0 ± 2.5, against 0 for \"Stay flat\""));
  }

  void aJudgesAdviceStandsBesideTheSelection() {
    Results results = emptyResults({1, 4}, 1);
    add(results, 0, 0, 64, 2, 100);
    add(results, 1, 0, 64, 1, 50);
    QVERIFY(summarize(results).provisional);
    Advice advice{Verdict::Adopt, JudgeKind::Simulator, {1, 1}, Estimate{200, 2.0, 8}};
    advice.baselines = {{{}, {20, 1.0, 8}}, {{.persistence = 4}, {300, 1.0, 8}}};
    results.setAdvice(advice);
    const Summary summary = summarize(results);
    QVERIFY(!summary.provisional && summary.advice == advice);
    QCOMPARE(summary.selection->arm, 0);
    QCOMPARE(sentence(results),
             "Adopt: act at every step (50 Hz). In the simulator, the policy learned at k = 4 then "
             "earns 200.0 ± 2.0, against 20.0 ± 1.0 for the uniform policy. For comparison only: "
             "B_k, from the batch "
             "alone, is highest at k = 1 in 1 of 1 run.");
  }

  void aLeadIsClearOnlyBeyondItsInterval() {
    // The differences are 1 and 3, whatever the two have in common.
    const Estimate lead = estimateLead(std::array{101.0, -47.0}, std::array{100.0, -50.0});
    QVERIFY(lead == estimateMean(std::array{1.0, 3.0}));
    QVERIFY(isClearlyAbove(lead, -10.8) && !isClearlyAbove(lead, -10.6));
    // For five comparisons, the tables give t = 63.657.
    QVERIFY(isClearlyAbove(lead, -61.7, 5) && !isClearlyAbove(lead, -61.6, 5));
    QVERIFY(!isClearlyAbove(estimateMean(std::array{1000.0}), 0));
  }

  void digitsSuitTheSize() {
    QCOMPARE(estimateText({239.52, 12.08, 3}), "239.5 ± 12.1");
    QCOMPARE(estimateText({0.8712, 0.05, 3}), "0.871 ± 0.050");
    QCOMPARE(estimateText({-0.001, 25.0, 3}), "0.0 ± 25.0");
    QCOMPARE(estimateText({-12345.6, {}, 1}), "-12346");
    QCOMPARE(estimateText({1.5e-9, 2e-10, 2}), "1.50e-09 ± 2.00e-10");
    QCOMPARE(estimateText({0, 0.0, 2}), "0 ± 0");
    QCOMPARE(rateText(0.0002, 1), "5000 Hz");
    QCOMPARE(rateText(0.5, 128), "0.0156 Hz");
    QCOMPARE(rateText(30, 1), "every 30 s");
    QCOMPARE(rateText(30, 2), "every 60 s");
    QCOMPARE(rateText(60, 128), "every 128 min");
  }
};

QTEST_APPLESS_MAIN(SummaryTest)
#include "summary_test.moc"
