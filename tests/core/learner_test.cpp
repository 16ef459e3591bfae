#include <cmath>
#include <numeric>

#include <QTest>

#include "core/experiment/arms.hpp"
#include "core/forest/extra_trees.hpp"
#include "core/forest/forest_q.hpp"
#include "core/pfqi/pfqi_learner.hpp"
#include "tests/support/batches.hpp"

namespace pfqi {
namespace {

using namespace test;

/// Forests that act as a table, and gamma = 0.5.
Experiment tabular(int iterations) {
  Experiment experiment;
  experiment.timing.gamma = 0.5;
  experiment.learning.iterations = iterations;
  experiment.forest.trees = 2;
  experiment.forest.minSplit = 2;
  experiment.forest.minLeaf = 1;
  return experiment;
}

/// States 0 .. count - 1 on a line; episodes start at 0.
Batch table(int states, int actions, std::vector<Transition> transitions) {
  Batch batch = emptyBatch(1, numberedActions(actions));
  batch.stateValues.resize(states);
  std::iota(batch.stateValues.begin(), batch.stateValues.end(), 0.0);
  batch.transitions = std::move(transitions);
  batch.starts = {0};
  return batch;
}

PfqiPlan planOf(Experiment experiment, int persistence) {
  experiment.persistences = {persistence};
  return {{experiment.seed, 0, experiment.timing.gamma, armsOf(experiment).front().finalIteration,
           experiment.evaluation.checkpoints},
          persistence,
          {experiment.forest.regrowEvery, experiment.forest.draftShare()}};
}

std::vector<Milestone> learn(const Batch& batch, const Experiment& experiment, int persistence) {
  const RunControl control;
  const auto regressor =
      makeExtraTrees(batch, experiment.learning.layout, experiment.forest, control);
  PfqiLearner learner(batch, batch.starts, *regressor, planOf(experiment, persistence), control);
  std::vector<Milestone> milestones;
  while (!learner.finished()) {
    learner.advance(
        {.reached = [&](Milestone reached) { milestones.push_back(std::move(reached)); }});
  }
  return milestones;
}

bool near(double actual, double expected) {
  return std::abs(actual - expected) < 1e-5;
}

}  // namespace

class LearnerTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void persistenceChangesTheChoiceInTheTwoStepProblem() {
    const Batch batch = table(
        3, 2, {{0, 0, 0, 1, false}, {0, 1, 0.1, 2, true}, {1, 0, 0, 2, true}, {1, 1, 1, 2, true}});
    const auto everyStep = learn(batch, tabular(8), 1).back().q->values(batch.state(0));
    QVERIFY(near(everyStep[0], 0.5));
    QCOMPARE(greedyAction(everyStep), 0);
    const auto everyOther = learn(batch, tabular(8), 2).back().q->values(batch.state(0));
    QVERIFY(near(everyOther[0], 0));
    QCOMPARE(greedyAction(everyOther), 1);
  }

  void aTimeLimitIsNotTerminal() {
    const Batch batch = table(1, 1, {{0, 0, 1, 0, false}, {0, 0, 1, 0, false}});
    QVERIFY(near(*learn(batch, tabular(40), 1).back().values[Metric::EstimatedReturn], 2));
  }

  void nothingFollowsATerminalState() {
    const Batch batch = table(1, 1, {{0, 0, 1, 0, true}});
    QVERIFY(near(*learn(batch, tabular(40), 1).back().values[Metric::EstimatedReturn], 1));
  }

  // On a loop with reward 1, Q^(j) = 2 (1 - 0.5^j), and B_k works out at 2 - 4 * 0.5^j for any k.
  void metricsFollowTheirDefinitions() {
    const Batch batch = table(1, 1, {{0, 0, 1, 0, false}});
    const auto milestones = learn(batch, tabular(7), 3);
    QCOMPARE(milestones.size(), 3U);
    int iteration = 0;
    for (const Milestone& milestone : milestones) {
      iteration += 3;
      const double rest = std::pow(0.5, iteration);
      QCOMPARE(milestone.iteration, iteration);
      QVERIFY(near(*milestone.values[Metric::EstimatedReturn], 2 - 2 * rest));
      QVERIFY(near(*milestone.values[Metric::BellmanResidual], 2 * rest * 7 / 8));
      QVERIFY(near(*milestone.values[Metric::SelectionIndex], 2 - 4 * rest));
    }
  }

  // Q*_k(s, a) is the return of holding a for k steps and then acting on the best Q*_k.
  void reachesThePersistentOptimumOfRandomTables() {
    RandomStream random({.seed = 1});
    for (int trial = 0; trial < 20; ++trial) {
      const int states = 2 + random.below(10);
      const int actions = 2 + random.below(10);
      const int persistence = 1 + random.below(5);
      std::vector<Transition> transitions;
      transitions.reserve(states * actions);
      for (int pair = 0; pair < states * actions; ++pair) {
        transitions.push_back({StateIndex(pair / actions), pair % actions, random.uniform(-1, 1),
                               StateIndex(random.below(states)), random.below(8) == 0});
      }
      const Batch batch = table(states, actions, transitions);
      Experiment experiment = tabular(30);
      experiment.learning.layout = trial % 2 == 0 ? Layout::PerAction : Layout::Joint;
      const auto q = learn(batch, experiment, persistence).back().q;

      for (const Transition& first : transitions) {
        double expected = 0;
        double discount = 1;
        StateIndex state = first.state;
        for (int step = 0; step < persistence; ++step) {
          const Transition& held = transitions[state * actions + first.action];
          expected += discount * held.reward;
          discount *= held.terminal ? 0 : 0.5;
          state = held.next;
        }
        expected += discount * std::ranges::max(q->values(batch.state(state)));
        QVERIFY(near(q->values(batch.state(first.state))[first.action], expected));
      }
    }
  }

  void schedulesKeepTheirPromises() {
    RandomStream random({.seed = 2});
    for (int trial = 0; trial < 300; ++trial) {
      Experiment experiment;
      experiment.learning.iterations = 1 + random.below(600);
      experiment.evaluation.checkpoints = 1 + random.below(40);
      experiment.forest.regrowEvery = 1 + random.below(70);
      experiment.forest.draftPercent = trial % 3 == 0 ? 100 : 1 + random.below(100);
      const int k = 1 + random.below(trial % 2 == 0 ? 4 : 100);
      const Schedule schedule = planOf(experiment, k).schedule();
      const int last = planOf(experiment, k).learning.iterations;
      QVERIFY(schedule.isCheckpoint(last));
      QVERIFY(schedule.effort(1).structure == Structure::Fresh);
      QVERIFY(!schedule.effort(last).draft);
      int checkpoints = 0;
      int age = 0;
      for (int j = 1; j <= schedule.lastIteration(); ++j) {
        const auto [structure, draft] = schedule.effort(j);
        age = structure == Structure::Fresh ? 0 : age + 1;
        QVERIFY(age < experiment.forest.regrowEvery);
        QVERIFY(age == 0 || draft == schedule.effort(j - 1).draft);
        if (schedule.isCheckpoint(j)) {
          ++checkpoints;
          QVERIFY(j % k == 0 && age == 0);
          QVERIFY(draft || schedule.effort(j + k).structure == Structure::Fresh);
        }
      }
      QVERIFY(checkpoints >= std::min(experiment.evaluation.checkpoints, last / k));
    }
  }

  void onlyTheLastPolicyHasEveryTreeUnlessTheAlgorithmIsExact() {
    const Batch batch = randomBatch(200, 3, numberedActions(2), 3);
    const auto treesWith = [&](int regrowEvery) {
      Experiment experiment;
      experiment.learning.iterations = 32;
      experiment.evaluation.checkpoints = 2;
      experiment.forest.regrowEvery = regrowEvery;
      std::vector<std::size_t> trees;
      for (const Milestone& milestone : learn(batch, experiment, 2)) {
        trees.push_back(dynamic_cast<const ForestQ&>(*milestone.q).forests().front().size());
      }
      return trees;
    };
    QCOMPARE(treesWith(32), (std::vector<std::size_t>{10, 10, 30}));
    QCOMPARE(treesWith(1), (std::vector<std::size_t>{30, 30, 30}));
  }

  void aStateOrTheSeedGivesACheckpointsPolicyAgain() {
    const Batch batch = randomBatch(500, 3, numberedActions(2), 3);
    Experiment experiment;
    experiment.learning.iterations = 40;
    experiment.evaluation.checkpoints = 4;
    experiment.forest.trees = 6;
    const RunControl control;
    const auto regressor =
        makeExtraTrees(batch, experiment.learning.layout, experiment.forest, control);
    for (const Milestone& milestone : learn(batch, experiment, 2)) {
      PfqiLearner restored(batch, batch.starts, *regressor, planOf(experiment, 2), control);
      restored.restore(milestone.iteration, milestone.learnerState);
      QVERIFY(restored.policyAt(milestone.iteration)->encode() == milestone.q->encode());
      PfqiLearner afresh(batch, batch.starts, *regressor, planOf(experiment, 2), control);
      QVERIFY(afresh.policyAt(milestone.iteration)->encode() == milestone.q->encode());
    }
  }
};

}  // namespace pfqi

QTEST_APPLESS_MAIN(pfqi::LearnerTest)
#include "learner_test.moc"
