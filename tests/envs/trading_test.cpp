#include "envs/trading/trading.hpp"

#include <cmath>
#include <set>

#include <QTest>

#include "core/batch/collect.hpp"
#include "core/results/summary.hpp"
#include "core/run/evaluate.hpp"
#include "core/run/training.hpp"
#include "core/simulator/rollout.hpp"
#include "envs/tasks.hpp"
#include "tests/support/files.hpp"

namespace pfqi {
namespace {

constexpr Action sell = 0;
constexpr Action buy = 2;

const Task& trading() {
  return findTask(builtInTasks(), "trading");
}

/// Each day stands at 1 through its history, and then takes these prices.
Problem tradingOn(const std::vector<std::vector<double>>& days, double fee = 0) {
  Prices prices;
  for (const std::vector<double>& later : days) {
    std::vector closes(historyMinutes, 1.0);
    closes.insert(closes.end(), later.begin(), later.end());
    prices.days.push_back({"a day", closes});
  }
  Experiment experiment = trading().preset(Preset::Quick);
  experiment.trading.prices.files = {"gone.csv"};
  experiment.trading.fee = fee;
  return resolve(
      Subject(builtInTasks(), experiment, {.prices = std::make_shared<const Prices>(prices)}),
      experiment);
}

/// Day n rises by n in its one step, so a reward tells which day it came from.
Problem numberedDays(int count, double fee = 0) {
  std::vector<std::vector<double>> days(count);
  for (int day = 0; day < count; ++day) {
    days[day] = {2.0 + day};
  }
  return tradingOn(days, fee);
}

StoredResult train(const Problem& problem) {
  const test::Files files;
  Training training(problem, {files.path("a.pfqi")});
  training.takeUpdate(std::chrono::minutes(4));
  return readResult(files.path("a.pfqi"), builtInTasks());
}

}  // namespace

class TradingTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aPositionEarnsTheChangeThatFollows() {
    for (const double fee : {0.0, 4e-5}) {
      const auto simulator =
          tradingOn({{1.0010, 1.0005, 1.0}, {}}, fee).stage.environment.makeSimulator();
      simulator->reset(RandomStream({}));
      QCOMPARE(simulator->step(buy).reward, 1.0010 - 1 - fee);
      QCOMPARE(simulator->step(buy).reward, 1.0005 - 1.0010);
      QCOMPARE(simulator->state()[59], 1.0005 - 1);
      QCOMPARE(simulator->state()[60], 1.0);
      QCOMPARE(simulator->state()[61], 1.0 / 3);
      const StepOutcome last = simulator->step(sell);
      QCOMPARE(last.reward, 1.0005 - 1 - 2 * fee);
      QVERIFY(last.terminal);
    }
  }

  void noStateSeesALaterPrice() {
    RandomStream random({});
    std::vector<double> day(80);
    std::ranges::generate(day, [&] { return random.uniform(1, 2); });
    const auto stateAfter = [](const std::vector<double>& prices, std::size_t steps) {
      const auto simulator = tradingOn({prices, prices}).stage.environment.makeSimulator();
      simulator->reset(RandomStream({}));
      for (std::size_t step = 0; step < steps; ++step) {
        simulator->step(buy);
      }
      return std::vector(simulator->state().begin(), simulator->state().end());
    };
    for (std::size_t now = 0; now < day.size(); ++now) {
      std::vector<double> other = day;
      std::fill(&other[now], other.data() + other.size(), 7);
      QCOMPARE(stateAfter(other, now), stateAfter(day, now));
      QVERIFY(stateAfter(other, now + 1) != stateAfter(day, now + 1));
    }
  }

  void scoredDaysFollowTheTrainingDays_data() {
    QTest::addColumn<int>("days");
    QTest::addColumn<int>("scored");
    for (const auto& [days, scored] : {std::pair(2, 1), {9, 3}, {63, 21}, {64, 20}, {130, 20}}) {
      QTest::addRow("%d", days) << days << scored;
    }
  }
  void scoredDaysFollowTheTrainingDays() {
    QFETCH(int, days);
    QFETCH(int, scored);
    const Problem problem = numberedDays(days);
    std::set<double> trained;
    for (const Transition& step :
         collectBatch(problem.stage.environment, problem.spaces, {.episodes = 3000}, 1, {})
             .transitions) {
      trained.insert(std::abs(step.reward));
    }
    QCOMPARE(*trained.rbegin(), days - scored);

    // The mean of the last days, each taken once.
    QCOMPARE(problem.stage.environment.distinctEpisodes, scored);
    const BaselineReturn holding = evaluateBaselines(problem, 0, {}).at(0);
    QCOMPARE(holding.baseline.rule, "Buy and hold");
    QCOMPARE(holding.value, days - (scored - 1) / 2.0);
  }

  void theRaceAndItsConfirmationHaveDifferentDays() {
    const Judge judge = numberedDays(15).judge.value();
    const auto daysOf = [&](Purpose purpose) {
      return judge.play(policyOf([](StateView) { return buy; }), 1, judge.startsFor(purpose, 128),
                        {});
    };
    QCOMPARE(daysOf(Purpose::Race), (std::vector<double>{11, 12}));
    QCOMPARE(daysOf(Purpose::Confirmation), (std::vector<double>{13, 14, 15}));
  }

  void stayingFlatIsKeptWhenTheFeeTakesEveryProfit() {
    const StoredResult stored = train(numberedDays(15, 20));
    const Advice advice = stored.results.advice().value();
    QVERIFY(advice.verdict == Verdict::Keep);
    QCOMPARE(bestBaseline(advice.baselines)->baseline.rule, "Stay flat");
  }

  void theResultHoldsThePricesAndTheBaselinesAfterFees() {
    const Problem problem = numberedDays(6, 0.25);
    const StoredResult stored = train(problem);
    QCOMPARE(stored.results.experiment().trading.fee, 0.25);
    QCOMPARE(stored.problem.subject.data().prices->days.back().closes,
             problem.subject.data().prices->days.back().closes);
    const Summary summary = summarize(stored.results);
    QCOMPARE(summary.baselines.at(0).baseline.name(), "Buy and hold");
    QCOMPARE(summary.baselines.at(0).earned.mean, 5.5 - 0.25);
    QCOMPARE(summary.baselines.at(1).baseline.name(), "Stay flat");
    QCOMPARE(summary.baselines.at(1).earned.mean, 0.0);
  }

  void learnsThePullOfSyntheticPricesAndSaysWhatTheyAre() {
    Experiment experiment = trading().preset(Preset::Quick);
    experiment.persistences = {8};
    experiment.runs = 1;
    experiment.evaluation.checkpoints = 1;
    const StoredResult stored = train(resolve(Subject(trading()), experiment));
    QVERIFY(stored.notes.at(0).text.starts_with("These prices are synthetic"));
    QCOMPARE_GT(summarize(stored.results).arms[0].values[Metric::ExpectedReturn]->mean, 0.001);
  }
};

}  // namespace pfqi

QTEST_GUILESS_MAIN(pfqi::TradingTest)
#include "trading_test.moc"
