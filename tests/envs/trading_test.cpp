#include "envs/trading/trading.hpp"

#include <cmath>
#include <set>

#include <QTest>

#include "core/batch/collect.hpp"
#include "core/results/summary.hpp"
#include "core/run/evaluate.hpp"
#include "core/run/training.hpp"
#include "core/task/rollout.hpp"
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
Experiment tradingOn(const std::vector<std::vector<double>>& days, double fee = 0) {
  Prices prices;
  for (const std::vector<double>& later : days) {
    std::vector closes(historyMinutes, 1.0);
    closes.insert(closes.end(), later.begin(), later.end());
    prices.days.push_back({"a day", closes});
  }
  Experiment experiment = trading().preset(Preset::Quick);
  experiment.priceFiles = {"gone.csv"};
  experiment.prices = std::make_shared<const Prices>(prices);
  experiment.fee = fee;
  return experiment;
}

/// Day n rises by n in its one step, so a reward tells which day it came from.
Experiment numberedDays(int count) {
  std::vector<std::vector<double>> days(count);
  for (int day = 0; day < count; ++day) {
    days[day] = {2.0 + day};
  }
  return tradingOn(days);
}

StoredResult train(const Experiment& experiment) {
  const test::Files files;
  Training training(trading(), experiment, {files.path("a.pfqi")});
  training.takeUpdate(std::chrono::minutes(4));
  return readResult(files.path("a.pfqi"), builtInTasks());
}

}  // namespace

class TradingTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aPositionEarnsTheChangeThatFollows() {
    for (const double fee : {0.0, 4e-5}) {
      const auto simulator = trading().makeSimulator(tradingOn({{1.0010, 1.0005, 1.0}, {}}, fee));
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
      const auto simulator = trading().makeSimulator(tradingOn({prices, prices}));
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
    Experiment experiment = numberedDays(days);
    experiment.episodes = 3000;
    std::set<double> trained;
    for (const Transition& step : collectBatch(trading(), experiment, 0, {}).transitions) {
      trained.insert(std::abs(step.reward));
    }
    QCOMPARE(*trained.rbegin(), days - scored);

    // The mean of the last days, each taken once.
    QCOMPARE(trading().scoredEpisodes(experiment), scored);
    const BaselineReturn holding =
        Examiner(trading(), experiment, 0, RunControl()).baselines().at(1);
    QCOMPARE(holding.value, days - (scored - 1) / 2.0);
  }

  void theResultHoldsThePricesAndTheBaselinesAfterFees() {
    Experiment experiment = numberedDays(6);
    experiment.fee = 0.25;
    const StoredResult stored = train(experiment);
    QCOMPARE(stored.results.experiment().fee, 0.25);
    QCOMPARE(stored.results.experiment().prices->days.back().closes,
             experiment.prices->days.back().closes);
    const Summary summary = summarize(stored.results);
    QCOMPARE(summary.baselines.at(0).name, "Buy and hold");
    QCOMPARE(summary.baselines.at(0).expectedReturn.mean, 5.5 - 0.25);
    QCOMPARE(summary.baselines.at(1).name, "Stay flat");
    QCOMPARE(summary.baselines.at(1).expectedReturn.mean, 0.0);
  }

  void learnsThePullOfSyntheticPricesAndSaysWhatTheyAre() {
    Experiment experiment = trading().preset(Preset::Quick);
    experiment.persistences = {8};
    experiment.runs = 1;
    experiment.checkpoints = 1;
    const StoredResult stored = train(experiment);
    QVERIFY(stored.notes.at(0).starts_with("These prices are synthetic"));
    QCOMPARE_GT(summarize(stored.results).arms[0].values[Metric::ExpectedReturn]->mean, 0.001);
  }
};

}  // namespace pfqi

QTEST_GUILESS_MAIN(pfqi::TradingTest)
#include "trading_test.moc"
