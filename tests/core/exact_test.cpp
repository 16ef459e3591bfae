// The paper's theory, on random finite MDPs and on the two that ship.

#include <QTest>

#include "core/exact/exact_mdp.hpp"
#include "core/forest/extra_trees.hpp"
#include "core/pfqi/pfqi_learner.hpp"
#include "core/results/figure.hpp"
#include "tests/support/batches.hpp"
#include "tests/support/train.hpp"

namespace pfqi {
namespace {

using namespace test;
using Table = ExactMdp::Table;

constexpr double rounding = 1e-9;
constexpr int outcomesEach = 3;

/// An MDP with equally likely outcomes, a persistence, a policy and two functions, all at random.
struct Case {
  explicit Case(int seed) : random({.seed = seed}) {
    const int states = 2 + random.below(8);
    const int actions = 2 + random.below(3);
    tables.starts.assign(states, 1.0 / states);
    tables.outcomes.resize(states);
    for (auto& byAction : tables.outcomes) {
      byAction.resize(actions, std::vector<FiniteMdp::Outcome>(outcomesEach));
      for (auto& outcomes : byAction) {
        for (FiniteMdp::Outcome& outcome : outcomes) {
          outcome = {1.0 / outcomesEach, random.below(states), random.uniform(-1, 1),
                     random.below(12) == 0};
        }
      }
      policy.push_back(random.below(actions));
    }
    gamma = random.uniform(0.3, 0.9);
    k = 1 + random.below(6);
    for (Table* table : {&f, &g}) {
      *table = Table::NullaryExpr(states, actions, [&] { return random.uniform(-5, 5); });
    }
  }

  [[nodiscard]] ExactMdp mdp() const { return {tables, gamma}; }

  RandomStream random;
  FiniteMdp tables;
  double gamma;
  int k;
  ExactMdp::Policy policy;
  Table f;
  Table g;
};

double distance(const Table& first, const Table& second) {
  return (first - second).cwiseAbs().maxCoeff();
}

/// (T^delta)^times f
Table held(const ExactMdp& mdp, Table f, int times) {
  for (int time = 0; time < times; ++time) {
    f = mdp.backUpHeld(f);
  }
  return f;
}

/// The bound of Theorem 4.1 as the paper writes it, term by term.
double boundBySeries(const Case& c, const Table& persistentValue) {
  const ExactMdp mdp = c.mdp();
  const auto underPi = [&](const Table& f) { return mdp.expectNext(underPolicy(c.policy, f)); };
  Table d = Table::Zero(c.f.rows(), c.f.cols());
  for (int l = 0; l <= c.k - 2; ++l) {
    const Table f = held(mdp, mdp.backUp(c.policy, persistentValue), c.k - 2 - l);
    d = d.cwiseMax((underPi(f) - mdp.expectHeld(f)).cwiseAbs());
  }
  double sum = 0;
  for (int i = 1; i < 400; ++i, d = underPi(d)) {
    sum += i % c.k == 0 ? 0 : std::pow(c.gamma, i) * d.mean();
  }
  return sum;
}

}  // namespace

class ExactTest : public QObject {
  Q_OBJECT

  static constexpr int cases = 100;

 private Q_SLOTS:
  void valuesAreFixedPoints() {
    for (int seed = 0; seed < cases; ++seed) {
      const Case c(seed);
      const ExactMdp mdp = c.mdp().persisted(c.k);
      QCOMPARE_LT(distance(mdp.backUpBest(mdp.optimum()), mdp.optimum()), rounding);
      QCOMPARE_LT(distance(mdp.backUp(c.policy, mdp.valueOf(c.policy)), mdp.valueOf(c.policy)),
                  rounding);
    }
  }

  // Theorem 3.1
  void persistentOperatorsFactorIntoBaseOnes() {
    for (int seed = 0; seed < cases; ++seed) {
      const Case c(seed);
      const ExactMdp base = c.mdp();
      const ExactMdp persistent = base.persisted(c.k);
      QCOMPARE_LT(distance(persistent.backUpBest(c.f), held(base, base.backUpBest(c.f), c.k - 1)),
                  rounding);
      QCOMPARE_LT(distance(persistent.backUp(c.policy, c.f),
                           held(base, base.backUp(c.policy, c.f), c.k - 1)),
                  rounding);
    }
  }

  void persistentOperatorsContractByGammaToTheK() {
    for (int seed = 0; seed < cases; ++seed) {
      const Case c(seed);
      const ExactMdp mdp = c.mdp().persisted(c.k);
      const double limit = std::pow(c.gamma, c.k) * distance(c.f, c.g) + rounding;
      QCOMPARE_LE(distance(mdp.backUpBest(c.f), mdp.backUpBest(c.g)), limit);
      QCOMPARE_LE(distance(mdp.backUp(c.policy, c.f), mdp.backUp(c.policy, c.g)), limit);
    }
  }

  // Theorem 4.1
  void theBoundHoldsForAnyPolicy() {
    for (int seed = 0; seed < cases; ++seed) {
      const Case c(seed);
      const Table persistent = c.mdp().persisted(c.k).valueOf(c.policy);
      const double bound = persistenceBound(c.mdp(), c.policy, c.k, persistent);
      COMPARE_WITHIN(bound, boundBySeries(c, persistent), rounding);
      QCOMPARE_LE((c.mdp().valueOf(c.policy) - persistent).cwiseAbs().mean(), bound + rounding);

      const ExactPersistence solved = solveExactly(c.tables, c.gamma, {&c.k, 1}, {}).front();
      QCOMPARE_LE(solved.optimalLoss, solved.policyLoss + rounding);
      QCOMPARE_LE(solved.policyLoss, solved.bound + rounding);
    }
  }

  // Lemma 6.1, whose penalty is the residual summed along the policy's own discounted path.
  void theIndexBoundsTheReturnFromBelow() {
    for (int seed = 0; seed < cases; ++seed) {
      const Case c(seed);
      const ExactMdp mdp = c.mdp().persisted(c.k);
      const Table q = mdp.optimum() + 0.02 * (seed % 10) * c.f;
      const ExactMdp::Policy greedy = greedyPolicy(q);
      Eigen::VectorXd residual = underPolicy(greedy, (mdp.backUpBest(q) - q).cwiseAbs());
      double penalty = 0;
      for (int step = 0; step < 400;
           ++step, residual = mdp.gamma() * mdp.chain(greedy) * residual) {
        penalty += mdp.starts().dot(residual);
      }
      const double estimate = mdp.starts().dot(q.rowwise().maxCoeff());
      QCOMPARE_GE(mdp.starts().dot(underPolicy(greedy, mdp.valueOf(greedy))),
                  estimate - penalty - rounding);
    }
  }

  // A batch with each outcome once is the MDP itself, and a full tree is a table.
  void pfqiWithATableConvergesToThePersistentOptimum() {
    for (int seed = 0; seed < cases / 4; ++seed) {
      const Case c(seed);
      Batch batch = emptyBatch(1, numberedActions(c.tables.actions()));
      batch.starts = {0};
      for (int state = 0; state < c.tables.states(); ++state) {
        batch.stateValues.push_back(state);
        for (Action action = 0; action < c.tables.actions(); ++action) {
          for (const auto& [probability, next, reward, terminal] :
               c.tables.outcomes[state][action]) {
            batch.transitions.push_back(
                {StateIndex(state), action, reward, StateIndex(next), terminal});
          }
        }
      }
      const RunControl control;
      const auto regressor = makeExtraTrees(batch, Layout::PerAction,
                                            {.trees = 1, .minSplit = 2, .minLeaf = 1}, control);
      const PfqiPlan plan{
          {.seed = 1, .gamma = c.gamma, .iterations = 180, .checkpoints = 16}, c.k, {32}};
      const auto q = PfqiLearner(batch, batch.starts, *regressor, plan, control).policyAt(180);
      const Table optimum = c.mdp().persisted(c.k).optimum();
      for (int pair = 0; pair < optimum.size(); ++pair) {
        const int state = pair / c.tables.actions();
        const Action action = pair % c.tables.actions();
        COMPARE_WITHIN(q->values(batch.state(state))[action], optimum(state, action), 1e-4);
      }
    }
  }

  void theCounterExampleLosesAllThatCanBeLost() {
    const Problem problem = problemOf("task = 'counter-example'\nk = [1, 2, 3, 7]");
    const auto exact = exactValuesOf(problem, {});
    const Results sampled = train(problem);
    for (int arm = 0; arm < 4; ++arm) {
      const double expected = (arm == 0 ? 1 : -1) * 0.9 / (1 - 0.9);
      COMPARE_WITHIN(exact[arm].optimalReturn, expected, rounding);
      COMPARE_WITHIN(finalMean(sampled, arm), expected, 0.001);
    }
  }

  void sampledPfqiComesCloseToTheGridsExactValues() {
    const Problem problem =
        problemOf("task = 'grid-world'\nk = [1, 2, 4]\nruns = 1\ncheckpoints = 1");
    QCOMPARE_GT(problem.subject.task().mdp->states(), 200);
    const auto exact = exactValuesOf(problem, {});
    QCOMPARE_GT(exact[0].optimalReturn, exact[2].optimalReturn + 10);  // Long moves miss the doors.
    const Results sampled = train(problem);
    for (int arm = 0; arm < 3; ++arm) {
      COMPARE_WITHIN(finalMean(sampled, arm), exact[arm].optimalReturn, 1.5);
      COMPARE_WITHIN(finalMean(sampled, arm, Metric::EstimatedReturn), exact[arm].optimalReturn,
                     1.5);
    }
  }
};

}  // namespace pfqi

QTEST_APPLESS_MAIN(pfqi::ExactTest)
#include "exact_test.moc"
