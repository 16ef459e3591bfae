// OFVI and its two tasks, against values worked out independently.

#include <QTest>

#include "core/ofvi/option_q.hpp"
#include "core/results/summary.hpp"
#include "core/simulator/rollout.hpp"
#include "envs/inventory/warehouse.hpp"
#include "envs/replacement/replacement.hpp"
#include "tests/support/train.hpp"

namespace pfqi {
namespace {

using namespace test;
using inventory::Amounts;
using inventory::Warehouse;

double meanAt(const Results& results, int arm, Metric metric, int iteration) {
  return results.curve(arm, metric).at(iteration - 1).value.mean;
}

}  // namespace

class OptionsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void replacementHasItsClosedForm() {
    const replacement::Optimum optimum(0.6);
    COMPARE_WITHIN(optimum.threshold(), 4.866497, 1e-6);
    for (const auto& [wear, value] :
         {std::pair(0, -18.66497), {2, -33.09012}, {4, -44.77343}, {10, -48.66497}}) {
      COMPARE_WITHIN(optimum.value(wear), value, 1e-4);
    }
  }

  void theClosedFormSolvesBellmansEquationAtAnyDiscount() {
    const auto model = problemOf("task = 'replacement'").model;
    RandomStream random({});
    for (const double gamma : {0.0, 0.3, 0.9}) {
      const replacement::Optimum optimum(gamma);
      for (const double wear : {0, 3, 9}) {
        constexpr int draws = 40'000;
        std::array<double, 2> q{};
        for (int draw = 0; draw < 2 * draws; ++draw) {
          double next = wear;
          const double reward = model->step({&next, 1}, draw % 2, random);
          q[draw % 2] += (reward + gamma * optimum.value(next)) / draws;
        }
        COMPARE_WITHIN(std::ranges::max(q), optimum.value(wear), 0.15);
      }
    }
  }

  void theKeepOptionIsOptimalFromTheStart() {
    const Problem problem = problemOf("task = 'replacement'");
    const auto options = std::make_shared<const OptionSet>(problem.model->optionSet("keep"));
    const replacement::Optimum optimum(0.6);
    constexpr int executions = 100'000;
    double duration = 0;
    double worth = 0;
    Rollout rollout(problem.stage.environment, 1, RandomStream({}), options);
    for (int seed = 0; seed < executions; ++seed) {
      rollout.restart(RandomStream({.seed = seed}));
      do {
        const bool decided = rollout.step([](StateView) { return 0; }).decided;
        QCOMPARE(decided, rollout.steps() == 1);
      } while (options->front().mayStart(rollout.simulator().state()));
      duration += rollout.steps();
      worth += rollout.discountedReturn() +
               std::pow(0.6, rollout.steps()) * optimum.value(rollout.simulator().state()[0]);
    }
    COMPARE_WITHIN(duration / executions, 3.433, 0.03);
    COMPARE_WITHIN(worth / executions, -18.665, 0.1);
  }

  void replacementsErrorsFallAsExpected_data() {
    using Row = std::vector<double>;
    QTest::addColumn<int>("arm");
    QTest::addColumn<Row>("means");
    QTest::addColumn<Row>("largest");
    const auto row = [](const char* settings, int arm, const Row& means, const Row& largest) {
      QTest::newRow(settings) << arm << means << largest;
    };
    row("option-sets = 'none'", 0, {21.68, 12.38, 7.18, 4.27, 2.52, 1.46, 0.46, 0.44},
        {14.43, 5.56, 1.75});
    row("option-offset = -2", 1, {19.33, 8.71, 4.65, 2.29, 1.01, 0.52, 0.72, 0.83},
        {10.76, 3.83, 2.13});
    row("option-offset = 0", 1, {17.05, 6.21, 2.82, 1.04, 0.52, 0.53, 0.80, 0.85},
        {8.43, 2.54, 2.12});
    row("option-offset = 2", 1, {15.73, 5.26, 2.54, 1.07, 0.56, 0.47, 0.59, 0.58},
        {7.43, 2.51, 1.89});
    row("option-offset = 4", 1, {15.92, 5.46, 3.01, 1.58, 0.86, 0.58, 0.43, 0.48},
        {7.70, 2.84, 1.71});
    row("start-value = 0\noption-sets = 'none'", 0,
        {23.33, 14.63, 9.02, 5.46, 3.30, 2.01, 0.52, 0.45}, {15.99, 6.77, 1.73});
    row("start-value = 0", 1, {23.32, 14.63, 9.00, 5.44, 3.33, 2.19, 0.93, 0.83},
        {15.93, 6.76, 2.09});
  }

  void replacementsErrorsFallAsExpected() {
    QFETCH(int, arm);
    QFETCH(std::vector<double>, means);
    QFETCH(std::vector<double>, largest);
    const Results results =
        train(problemOf(std::string("task = 'replacement'\nk = [1]\n") + QTest::currentDataTag()));
    for (std::size_t column = 0; const int iteration : {1, 2, 3, 4, 5, 6, 10, 20}) {
      COMPARE_WITHIN(meanAt(results, arm, Metric::ValueError, iteration), means[column++], 0.15);
    }
    for (std::size_t column = 0; const int iteration : {2, 4, 20}) {
      COMPARE_WITHIN(meanAt(results, arm, Metric::LargestError, iteration), largest[column++],
                     0.45);
    }
  }

  void optionsPayInSteps() {
    const Results results = train(problemOf("task = 'replacement'\niterations = 1"));
    QCOMPARE(finalMean(results, 0, Metric::SimulatorSteps), 2000);
    QCOMPARE(finalMean(results, 1, Metric::SimulatorSteps), 6000);
    COMPARE_WITHIN(finalMean(results, 2, Metric::SimulatorSteps), 3080, 40);
  }

  void replacementIsAlsoLearnedByPfqi() {
    const Results results = train(problemOf("task = 'replacement'\nalgorithm = 'pfqi'\nk = [1]"));
    COMPARE_WITHIN(finalMean(results, 0), -18.665, 1);
  }

  void inventoryPassesItsWorkedChecks() {
    const Amounts expected{15.727, 8.536, 0.341, 1.482, 0.670, 7.682, 19.659, 4.000};
    for (int i = 0; i < inventory::commodities; ++i) {
      COMPARE_WITHIN(inventory::meanDemand(3)[i], expected[i], 0.001);
    }
    Warehouse warehouse{23, {10, 0, 100, 100, 100, 100, 50, 0}};
    QCOMPARE(warehouse.advance({12, 3, 10}, {.commodity = 1, .lots = 3}), -285);
    QCOMPARE(warehouse.stocks, (Amounts{0, 60, 90, 100, 100, 100, 50, 0}));
    QCOMPARE(warehouse.period, 0);
    QCOMPARE(inventory::reorderRule({}).action(),
             (inventory::Order{.commodity = 6, .lots = 5}.action()));
  }

  void inventorysBaselinesEarnWhatTheyShould() {
    const Results results = train(
        problemOf("task = 'inventory'\nk = [1]\noption-sets = 'none'\nruns = 1\niterations = 1\n"
                  "executions = 1\nfinal-episodes = 5000"));
    COMPARE_WITHIN(results.baselines().at({Baseline::Kind::Rule, "Never order"}).at(0), -5632, 10);
    COMPARE_WITHIN(results.baselines().at({}).at(0), -7187, 70);
    COMPARE_WITHIN(results.baselines().at({Baseline::Kind::Rule, "Reorder rule"}).at(0), -2295, 10);
  }

  // With one execution, an option that runs alone on the same stream meets the same demands.
  void sharedPathsGiveWhatEachOptionWouldAlone() {
    const Problem problem = problemOf("task = 'inventory'\nk = [1, 3, 30]\nexecutions = 1");
    const auto& model = problem.model;
    RandomStream random({.seed = 3});
    for (const Arm& arm : problem.arms) {
      Lookahead all =
          lookaheadOf(*model, problem.experiment.ofvi, problem.experiment.timing.baseGamma(),
                      arm.persistence, arm.optionSet);
      std::ranges::generate(all.weights, [&] { return random.uniform(-100, 100); });
      for (int n = 0; n < 30; ++n) {
        std::vector<double> state = model->startState();
        model->drawState(n, random, state);
        state[1 + n % 8] = 25 * (n % 2) * std::floor(state[1 + n % 8] / 25);  // On a level.
        std::vector<double> shared(all.options->size());
        RandomStream demands({.seed = n});
        model->estimate(all, state, demands, shared);

        Lookahead one = all;
        for (std::size_t index = 0; const Option& option : *all.options) {
          one.options = std::make_shared<const OptionSet>(1, option);
          double alone = 0;
          demands = RandomStream({.seed = n});
          model->GenerativeModel::estimate(one, state, demands, {&alone, 1});
          QVERIFY2(alone == shared[index] || std::abs(alone - shared[index]) < 1e-7,
                   option.name.c_str());
          ++index;
        }
      }
    }
  }

  void valueIsTheProductOfFeaturesAndWeights() {
    RandomStream random({.seed = 4});
    for (const char* toml : {"task = 'inventory'", "task = 'replacement'\ndegree = 7"}) {
      const auto model = problemOf(toml).model;
      const Basis basis = model->basis();
      std::vector<double> weights(basis.groups * basis.features);
      std::ranges::generate(weights, [&] { return random.uniform(-1, 1); });
      for (int n = 0; n < 100; ++n) {
        std::vector<double> state = model->startState();
        std::vector<double> features(basis.features);
        model->drawState(n, random, state);
        model->writeFeatures(state, features);
        const double* own = &weights[n % basis.groups * basis.features];
        COMPARE_WITHIN(model->value(weights, state),
                       std::inner_product(features.begin(), features.end(), own, 0.0), 1e-9);
      }
    }
  }

  void optionsSpeedUpInventoryOnlyFromAPessimisticStart() {
    const std::string toml =
        "task = 'inventory'\nk = [1]\noption-sets = 'rule'\nruns = 2\niterations = 2\n";
    const Results pessimistic = train(problemOf(toml));
    COMPARE_WITHIN(finalMean(pessimistic, 0, Metric::EstimatedReturn), -6559, 200);
    COMPARE_WITHIN(finalMean(pessimistic, 1, Metric::EstimatedReturn), -2482, 200);
    QCOMPARE_GT(finalMean(pessimistic, 1), finalMean(pessimistic, 0) + 400);
    const Results optimistic = train(problemOf(toml + "start-value = 0"));
    COMPARE_WITHIN(finalMean(optimistic, 1), finalMean(optimistic, 0), 200);
  }
};

}  // namespace pfqi

QTEST_APPLESS_MAIN(pfqi::OptionsTest)
#include "options_test.moc"
