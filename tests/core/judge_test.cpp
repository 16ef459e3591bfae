// The race, on episodes of one step whose answer is known.

#include <atomic>
#include <mutex>
#include <set>

#include <QTest>

#include <tbb/global_control.h>

#include "core/base/parallel.hpp"
#include "core/judge/race.hpp"

namespace pfqi {
namespace {

constexpr int episodes = 128;

struct Entrant {
  int runAt;
  double mean;
};

/// Each entrant is an arm that always takes its own action, and so are the baselines.
struct Field {
  std::vector<Entrant> entrants;
  double uniform = 0;
  double rule = -1e6;
  double noise = 0;   ///< Half the range of each action's own luck.
  double common = 0;  ///< The same of the luck of a start, which all actions share.
  int seed = 1;
};

class OneStep final : public Simulator {
 public:
  explicit OneStep(const Field& field) : field_(field) {}

  void reset(RandomStream random) override { random_ = random; }
  StepOutcome step(Action action) override {
    const double common = field_.common * random_.uniform(-1, 1);
    for (Action other = 0; other < action; ++other) {
      random_.bits();
    }
    const double mean = action == 0   ? field_.uniform
                        : action == 1 ? field_.rule
                                      : field_.entrants[action - 2].mean;
    return {mean + common + field_.noise * random_.uniform(-1, 1), true};
  }
  [[nodiscard]] StateView state() const override { return {}; }
  [[nodiscard]] Scene scene() const override { return {}; }

 private:
  const Field& field_;
  RandomStream random_{{}};
};

Judge judgeOf(const Field& field) {
  return {.environment = {[&field] { return std::make_unique<OneStep>(field); }, 1, 1},
          .baselines = {{{}, policyOf([](StateView) { return 0; })},
                        {{Baseline::Kind::Rule, "Rule"}, policyOf([](StateView) { return 1; })}},
          .seed = field.seed};
}

struct Judging {
  /// Goes on from `earlier`.
  explicit Judging(const Field& field, const Scores& earlier = {}) : scores(earlier) {
    std::map<int, Policy> policies;
    std::vector<Choice> candidates;
    for (int arm = 0; arm < std::ssize(field.entrants); ++arm) {
      policies[arm] = policyOf([this, arm](StateView) {
        ++played;
        return arm + 2;
      });
      candidates.push_back({arm, field.entrants[arm].runAt});
    }
    std::mutex mutex;
    const auto keep = [&](const ScoreKey& key, const std::vector<double>& returns) {
      const std::scoped_lock lock(mutex);
      scores[key] = returns;
      history.push_back(scores);
    };
    const Judge judge = judgeOf(field);
    const RunControl control;
    Scorer scorer(judge, policies, earlier, keep, control);
    advice = advise(scorer, candidates, episodes);
  }

  [[nodiscard]] const std::vector<double>& returnsOf(Purpose purpose, Choice choice) const {
    return scores.at({.purpose = purpose, .choice = choice});
  }

  Advice advice;
  Scores scores;
  std::vector<Scores> history;  ///< The scores at each moment at which it could be interrupted.
  std::atomic<std::size_t> played = 0;  ///< Episodes, of entrants.
};

std::size_t episodesIn(const Scores& scores) {
  std::size_t count = 0;
  for (const auto& [key, returns] : scores) {
    count += returns.size();
  }
  return count;
}

/// Five policies at each of five rates, from 0 to 100.
Field randomField(int seed, double noise) {
  RandomStream random({.seed = seed});
  Field field{.noise = noise, .common = 50, .seed = seed};
  for (int entrant = 0; entrant < 25; ++entrant) {
    const double lowest = random.below(3) == 0 ? 97 : 0;
    field.entrants.push_back({1 << (entrant % 5), random.uniform(lowest, 100)});
  }
  return field;
}

}  // namespace

class JudgeTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void theSlowestWithinOnePercentOfTheLeadWins() {
    for (const double uniform : {0, 1000, -5000}) {
      const Judging judging({.entrants = {{1, uniform + 100},
                                          {2, uniform + 99.6},
                                          {4, uniform + 99.1},
                                          {4, uniform + 99.2},
                                          {8, uniform + 98}},
                             .uniform = uniform});
      QVERIFY(judging.advice.choice == (Choice{3, 4}));
      QVERIFY(judging.advice.verdict == Verdict::Adopt);
      QCOMPARE(judging.advice.earned->mean, uniform + 99.2);
    }
  }

  void aSlowChoiceNeedNotBeInTheBetterHalf() {
    Field field{.entrants = std::vector<Entrant>(20, {1, 100})};
    field.entrants.push_back({16, 99.5});
    QVERIFY(Judging(field).advice.choice == (Choice{20, 16}));
  }

  void theLuckOfAStartDecidesNothing() {
    const Judging judging({.entrants = {{1, 100}, {2, 99.5}, {4, 98}}, .common = 10'000});
    QVERIFY(judging.advice.choice == (Choice{1, 2}));
    QVERIFY(judging.advice.verdict == Verdict::Adopt);
  }

  void badPairsPlayFewerEpisodes() {
    const Judging judging({.entrants = {{1, 100}, {2, 100}, {1, 10}, {8, 10}}, .noise = 5});
    QCOMPARE(std::ssize(judging.returnsOf(Purpose::Race, {0, 1})), episodes);
    QCOMPARE(std::ssize(judging.returnsOf(Purpose::Race, {1, 2})), episodes);
    QCOMPARE(std::ssize(judging.returnsOf(Purpose::Race, {2, 1})), episodes / 8);
    QCOMPARE(std::ssize(judging.returnsOf(Purpose::Race, {3, 8})), episodes / 8);
  }

  void theEvidenceHasTheBestAtEachRate() {
    const Advice advice = Judging({.entrants = {{8, 10}, {1, 50}, {1, 100}, {8, 30}}}).advice;
    QCOMPARE(advice.rates.size(), 2U);
    QVERIFY(advice.rates[0].choice == (Choice{2, 1}) && advice.rates[1].choice == (Choice{3, 8}));
    QVERIFY(advice.rates[0].earned == advice.earned);
    QCOMPARE(advice.rates[1].earned.mean, 30.0);
  }

  void theWinnerOfEqualsIsNotFlattered() {
    std::vector<double> raced;
    std::vector<double> reported;
    for (int seed = 0; seed < 60; ++seed) {
      const Judging judging(
          {.entrants = std::vector<Entrant>(25, {1, 100}), .noise = 50, .seed = seed});
      const Advice& advice = judging.advice;
      QVERIFY(advice.earned ==
              estimateMean(judging.returnsOf(Purpose::Confirmation, advice.choice)));
      raced.push_back(estimateMean(judging.returnsOf(Purpose::Race, advice.choice)).mean);
      reported.push_back(advice.earned->mean);
    }
    // The standard error of each mean is about 0.33.
    QCOMPARE_GT(estimateMean(raced).mean, 103);
    QCOMPARE_LT(std::abs(estimateMean(reported).mean - 100), 1);
  }

  void aBaselineThatIsAsGoodIsKept() {
    const auto verdictOf = [](double uniform, double rule) {
      return Judging({.entrants = {{1, 100}, {2, 50}}, .uniform = uniform, .rule = rule})
          .advice.verdict;
    };
    QVERIFY(verdictOf(0, 99) == Verdict::Adopt);
    QVERIFY(verdictOf(0, 100) == Verdict::Keep);
    QVERIFY(verdictOf(0, 200) == Verdict::Keep);
    QVERIFY(verdictOf(100, 0) == Verdict::Keep);
  }

  // Each has a chance of 2.5%.
  void onlyALeadOverEveryBaselineEndures() {
    const Field field{.entrants = {{1, 10}, {1, 4}}, .rule = 5, .noise = 1};
    QVERIFY(endures(judgeOf(field), policyOf([](StateView) { return 2; }), 1, {}));
    QVERIFY(!endures(judgeOf(field), policyOf([](StateView) { return 3; }), 1, {}));
  }

  void luckAloneIsSeldomAdopted() {
    int adopted = 0;
    for (int seed = 0; seed < 100; ++seed) {
      const Field field{.entrants = std::vector<Entrant>(25, {1, 0}), .noise = 50, .seed = seed};
      adopted += Judging(field).advice.verdict == Verdict::Adopt ? 1 : 0;
    }
    QCOMPARE_LE(adopted, 7);
  }

  void randomFieldsGetTheSlowestGoodChoice() {
    for (int seed = 0; seed < 100; ++seed) {
      // The noise can move a mean by 0.1 at most, and so a gap by 0.2.
      const Field field = randomField(seed, seed % 2 * 0.1);
      const double best = std::ranges::max(field.entrants, {}, &Entrant::mean).mean;
      const double slack = 2.1 * field.noise;
      const Judging judging(field);
      const Entrant& advised = field.entrants[judging.advice.choice.arm];
      QCOMPARE_LE(best - advised.mean, tolerableLoss * best + slack);
      QVERIFY(std::ranges::none_of(field.entrants, [&](const Entrant& other) {
        return other.runAt > advised.runAt && best - other.mean < tolerableLoss * best - slack;
      }));
      QCOMPARE_LT(judging.played.load(), field.entrants.size() * episodes);
    }
  }

  void interruptedJudgingGoesOnAndReplaysNothing() {
    const Field field = randomField(1, 20);
    const Judging whole(field);
    QCOMPARE(whole.played.load(), episodesIn(whole.scores));
    QCOMPARE_GT(whole.history.size(), field.entrants.size());
    for (const Scores& earlier : whole.history) {
      const Judging rest(field, earlier);
      QVERIFY(rest.advice == whole.advice && rest.scores == whole.scores);
      QCOMPARE(rest.played + episodesIn(earlier), whole.played.load());
    }
  }

  void threadsChangeNothing() {
    // Lets TBB run more threads than there are cores.
    const tbb::global_control many(tbb::global_control::max_allowed_parallelism, 8);
    const Field field = randomField(2, 20);
    const Judging expected(field);
    for (const int threads : {1, 3, 8}) {
      withThreads(threads, [&] {
        const Judging judging(field);
        QVERIFY(judging.advice == expected.advice && judging.scores == expected.scores);
      });
    }
  }

  void eachPurposeHasItsOwnStarts() {
    const Field field{.common = 1};
    const Judge judge = judgeOf(field);
    std::set<double> returns;
    for (const Purpose purpose : {Purpose::Evaluation, Purpose::Race, Purpose::Confirmation}) {
      const auto own = judge.play(judge.baselines.at({}), 1, judge.startsFor(purpose, 50), {});
      returns.insert(own.begin(), own.end());
    }
    QCOMPARE(returns.size(), 150U);
  }
};

}  // namespace pfqi

QTEST_APPLESS_MAIN(pfqi::JudgeTest)
#include "judge_test.moc"
