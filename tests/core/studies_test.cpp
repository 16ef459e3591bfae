#include <QTest>

#include "core/batch/collect.hpp"
#include "core/results/figure.hpp"
#include "tests/support/train.hpp"

namespace pfqi {
namespace {

using namespace test;

const std::string small = "runs = 2\ntrees = 4\niterations = 16\ncheckpoints = 2\nk = [1, 4]\n";

Figure figureOf(const Results& results) {
  return studyFigures(results, summarize(results), {}).at(0);
}

}  // namespace

class StudiesTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aPowerOfTwoKeepsItsColourAndNoTwoArmsShareOne() {
    std::vector<int> hues;
    for (const Arm& arm : armsOf({.persistences = {2, 3, 8, 100, 512}})) {
      hues.push_back(arm.hue);
    }
    QCOMPARE(hues, (std::vector{1, 0, 3, 2, 4}));
  }

  void eachBatchSizeIsThePlainExperimentOfThatSize() {
    const Results study =
        train(problemOf(small + "task = 'cartpole'\nstudy = 'batch-size'\nbatch-sizes = [5, 20]"));
    QCOMPARE(study.arms().at(1).name, "k = 4, 5 episodes");
    QCOMPARE_GE(summarize(study).selection->arm, 2);
    const Figure figure = figureOf(study);
    for (int size = 0; const int episodes : {5, 20}) {
      const Results plain =
          train(problemOf(small + "task = 'cartpole'\nepisodes = " + std::to_string(episodes)));
      for (const int arm : {0, 1}) {
        QCOMPARE(figure.curves.at(arm).points.at(size).x, episodes);
        QCOMPARE(figure.curves[arm].points[size].value.mean, finalMean(plain, arm));
      }
      ++size;
    }
  }

  void aPersistentTransitionSumsItsHeldSteps() {
    const Problem problem =
        problemOf("task = 'mountain-car'\nepisodes = 3\nhorizon = 10\ngamma = 0.5");
    const Batch batch = collectBatch(problem.stage.environment, problem.spaces,
                                     {.episodes = 3, .persistence = 4, .span = 4}, 1, {});
    QCOMPARE(batch.transitions.size(), 3U * 3U);
    for (const Transition& transition : batch.transitions) {
      QCOMPARE(transition.reward, -1.875);
    }
  }

  void atOneBothWaysOfExploringAreTheSame() {
    const Results results = train(problemOf(small + "task = 'cartpole'\nstudy = 'exploration'"));
    QCOMPARE(results.arms().at(2).name, "k = 1, persistent FQI");
    QVERIFY(results.history(2, 1).at(16).values == results.history(0, 1).at(16).values);
    QVERIFY(results.isLearned());
  }

  // With a reward of -1 and no ending, J base steps are worth -(1 - gamma^J) / (1 - gamma).
  void onMountainCarOnlyThePersistentBatchTeaches() {
    const Problem problem = problemOf(
        "task = 'mountain-car'\nstudy = 'exploration'\nsampling-persistence = 1\nk = [2, 16]\n"
        "runs = 1\ntrees = 10\ncheckpoints = 1");
    const Results results = train(problem);
    const double gamma = problem.experiment.timing.gamma;
    const double neverArriving = -(1 - std::pow(gamma, 256)) / (1 - gamma);
    COMPARE_WITHIN(finalMean(results, 2, Metric::EstimatedReturn), neverArriving, 1e-6);
    const Figure figure = figureOf(results);
    COMPARE_WITHIN(figure.curves.at(0).points.at(1).value.mean, neverArriving, 1e-6);
    QCOMPARE_GT(figure.curves.at(1).points.at(1).value.mean, -100);
    QCOMPARE_LT(figure.curves.at(2).points.at(1).value.mean, -130);
  }

  void cartpolesPolicyOfEightEarnsMostWhenRunAtOne() {
    const Results results =
        train(problemOf("task = 'cartpole'\nk = [1, 8]\nruns = 2\ncheckpoints = 1\ntrees = "
                        "50\npair-episodes = 50"));
    const Summary summary = summarize(results);
    QCOMPARE_GT(summary.arms[1].returnsAt.at(1).mean, 250);
    QCOMPARE(summary.arms[1].returnsAt.at(8).mean, finalMean(results, 1));
    QCOMPARE_LT(finalMean(results, 1), 15);
    COMPARE_WITHIN(summary.baselines.at(0).earned.mean, 21, 4);
  }
};

}  // namespace pfqi

QTEST_APPLESS_MAIN(pfqi::StudiesTest)
#include "studies_test.moc"
