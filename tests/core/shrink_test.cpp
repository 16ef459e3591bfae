#include "core/shrink/shrink.hpp"

#include <QTest>

#include "core/base/parallel.hpp"
#include "core/export/source_text.hpp"
#include "core/shrink/fit_rule_trees.hpp"
#include "core/shrink/shrink_report.hpp"
#include "tests/support/train.hpp"

namespace pfqi {
namespace {

class Teacher final : public QFunction {
 public:
  using Values = std::function<std::vector<double>(StateView)>;

  explicit Teacher(Values values) : values_(std::move(values)) {}
  [[nodiscard]] std::vector<double> values(StateView state) const override {
    return values_(state);
  }

 private:
  Values values_;
};

Lessons lessonsOf(const Teacher& teacher, int seed = 0) {
  RandomStream random({.seed = seed});
  StateList states{2};
  for (int row = 0; row < 4000; ++row) {
    states.add(std::array{random.uniform(15, 25), random.uniform(30, 70)});
  }
  Lessons lessons{{2}};
  lessons.add(teacher, states, states.size(), random, {});
  return lessons;
}

double lossOf(const RuleTree& tree, const Lessons& lessons) {
  double loss = 0;
  for (std::size_t row = 0; row < lessons.values.size(); ++row) {
    const std::vector<double>& values = lessons.values[row];
    loss += std::ranges::max(values) - values[greedyAction(tree.values(lessons.states[row]))];
  }
  return loss;
}

/// Pushes the cart under the pole.
const auto balancer = std::make_shared<const Teacher>([](StateView state) {
  return std::vector{0.0, state[2] + 0.3 * state[3] + 0.02 * state[0] + 0.05 * state[1]};
});

/// Pays for the sign of its first value, which it often holds back as a twin would. If it is
/// `doubled`, the second value says the same.
class Leaky final : public Simulator {
 public:
  explicit Leaky(bool doubled) : doubled_(doubled) {}

  void reset(RandomStream random) override {
    random_ = random;
    step(0);
  }
  StepOutcome step(Action action) override {
    const bool right = (state_[0] > 0) == (action == 1);
    const double size = random_.uniform(0.5, 1);
    state_[0] = random_.below(2) == 0 ? size : -size;
    state_[1] = doubled_ ? state_[0] : 0;
    overshoot_[0] = size > 0.9 ? 1 : 0;
    return {right ? 1.0 : 0.0};
  }
  [[nodiscard]] StateView state() const override { return state_; }
  [[nodiscard]] StateView overshoot() const override { return overshoot_; }
  [[nodiscard]] Scene scene() const override { return {}; }

 private:
  bool doubled_;
  RandomStream random_{{}};
  std::array<double, 4> state_{};
  std::array<double, 4> overshoot_{};
};

Shrinking shrinkBalancer(std::optional<int> leaves = {}) {
  JobControl control;
  return shrink(test::problemOf("task = 'cartpole'\nepisodes = 20"), {0, 1}, balancer, leaves,
                control);
}

}  // namespace

class ShrinkTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aTeacherOfThreeRulesComesBackAsThose() {
    const Teacher thermostat([](StateView state) {
      return std::vector{0.0, state[0] < 21 && state[1] < 47 ? 1.0 : -1.0};
    });
    const auto tree = fitRuleTrees(lessonsOf(thermostat), std::array{3}, {}, {}).front();
    const Spaces spaces{{"room", "radiator"}, ActionSet::named({"rest", "heat"})};
    const std::vector<RuleText> rules =
        rulesOf(spaces, {.tree = tree, .usage = std::vector(5, 0.2)});
    QCOMPARE(rules.size(), 3U);
    QCOMPARE(std::ranges::count(rules, "if room < 21 and radiator < 47: heat", &RuleText::text), 1);
    QVERIFY(rulesOf({{"room", "radiator"}, ActionSet::named({"0", "1"})},
                    {.tree = tree, .usage = std::vector(5, 0.2)})
                .front()
                .text.find(": action ") != std::string::npos);

    const auto blind =
        fitRuleTrees(lessonsOf(thermostat), std::array{8}, std::array<std::size_t, 1>{0}, {})
            .front();
    QVERIFY(!blind->reads(0));
    QVERIFY(blind->reads(1));
  }

  void aLargerTreeNeverLosesMoreAndNoneTakesAnUntriedAction() {
    for (int seed = 0; seed < 4; ++seed) {
      const Teacher wavy([seed](StateView state) {
        return std::vector<double>{std::sin(state[0] + seed), -INFINITY, std::cos(state[1] / 5),
                                   0.3};
      });
      const Lessons lessons = lessonsOf(wavy, seed);
      const std::array sizes{2, 3, 5, 8, 20, 100};
      std::vector<double> losses;
      for (const auto& tree : fitRuleTrees(lessons, sizes, {}, {})) {
        QCOMPARE_LE(tree->leaves(), sizes.at(losses.size()));
        losses.push_back(lossOf(*tree, lessons));
      }
      QVERIFY(std::ranges::is_sorted(losses, std::greater()));
      QVERIFY(std::isfinite(losses.front()));
      QCOMPARE_LT(losses.back(), losses.front() / 20);
    }
  }

  void theAdvisedTreeIsTheSmallestThatKeepsTheLead() {
    const Shrinking shrinking = shrinkBalancer();
    QCOMPARE(shrinking.judge, JudgeKind::Simulator);
    const SmallController& advised = shrinking.sizes[shrinking.advised.value()];
    QCOMPARE_GT(advised.earned.value().mean, 280);
    QCOMPARE_LT(advised.shareUnknown, rarely);
    QCOMPARE_GT(shrinking.advised.value(), 0U);
    QCOMPARE_GE(shrinking.sizes[shrinking.advised.value() - 1].loss, tolerableShrinkLoss);
    QVERIFY(standingText(shrinking, 0).starts_with("Not good enough"));
    QVERIFY(standingText(shrinking, shrinking.sizes.size() - 1).starts_with("Good enough, but"));
    QCOMPARE_LT(flashBytes(*shrinking.sizes.back().tree, 4), 4096U);
  }

  void aTreeMustStayAheadOfWhatItsTeacherBeats() {
    Problem problem = test::problemOf("task = 'cartpole'\nepisodes = 20");
    const Shrinking alone = shrinkBalancer();
    const SmallController& poor = alone.sizes[alone.advised.value() - 1];
    const Baseline controller{Baseline::Kind::Controller};
    problem.judge.value().baselines[controller] = greedyPolicy(poor.tree);
    JobControl control;
    const Shrinking shrinking = shrink(problem, {0, 1}, balancer, {}, control);
    QCOMPARE(shrinking.rival.value().earned.mean, poor.earned.value().mean);
    QVERIFY(!shrinking.sizes.front().keepsAhead);
    QVERIFY(QString::fromStdString(evidenceText(problem.spaces, shrinking, 0))
                .contains("is worse than the logged controller"));
    QVERIFY(shrinking.sizes[shrinking.advised.value()].keepsAhead);
    QCOMPARE(sizeFigure(shrinking).levels.back().baseline, controller);
    const TextTable table = sizeTable(shrinking);
    QCOMPARE(table.columns.size(), 4U);
    QCOMPARE(table.rows[alone.advised.value() - 1].back().text, "100.0%");
  }

  void theKnownRangeEndsWhereOnlyUntestedRulesLieBeyond() {
    // It gives up on a pole that leans far, where poor trees lead but a good one never goes.
    const auto teacher = std::make_shared<const Teacher>([](StateView state) {
      return state[2] > 0.15 ? std::vector{50.0, 0.0} : balancer->values(state);
    });
    JobControl control;
    const Shrinking shrinking =
        shrink(test::problemOf("task = 'cartpole'\nepisodes = 20"), {0, 1}, teacher, {}, control);
    const SmallController& advised = shrinking.sizes[shrinking.advised.value()];
    const Range angles = advised.known.ranges()[2];
    QCOMPARE_LT(angles.high, 0.21);
    QCOMPARE_LT(angles.low, -0.25);
    QCOMPARE_LT(advised.tested[2].high, 0.14);
    QVERIFY(advised.isSeldomLost());
  }

  void aValueThatEscapesIsLeftUnreadIfAnotherWillDo() {
    const auto teacher = std::make_shared<const Teacher>([](StateView state) {
      return std::vector{0.0, state[0]};
    });
    for (const bool doubled : {true, false}) {
      Problem problem = test::problemOf("task = 'cartpole'\nepisodes = 20\nhorizon = 100");
      problem.judge.value().environment.makeSimulator = [doubled] {
        return std::make_unique<Leaky>(doubled);
      };
      JobControl control;
      const Shrinking shrinking = shrink(problem, {0, 1}, teacher, {}, control);
      const SmallController& advised = shrinking.sizes[shrinking.advised.value()];
      QCOMPARE(advised.tree->reads(0), !doubled);
      QCOMPARE(advised.isSeldomLost(), doubled);
      QCOMPARE(advised.driftsFar, doubled);
      QCOMPARE(shrinkHeadline(shrinking).ends_with("your fallback."), !doubled);
      COMPARE_WITHIN(advised.shareChanging, 0.5, 0.02);
      QCOMPARE(doubled ? advised.drifting : advised.escaping, std::vector<std::size_t>{0});
    }
  }

  void neitherThreadsNorAnotherSizeChangeTheTrees() {
    const auto returnsOf = [](int threads, std::optional<int> leaves) {
      std::map<int, double> returns;
      withThreads(threads, [&] {
        for (const SmallController& small : shrinkBalancer(leaves).sizes) {
          returns[small.tree->leaves()] = small.earned.value().mean;
        }
      });
      return returns;
    };
    std::map<int, double> more = returnsOf(3, 11);
    QCOMPARE(more.erase(11), 1U);
    QVERIFY(more == returnsOf(1, {}));
  }

  void theKnownStatesHoldWhatWasSeenAndLittleMore() {
    RandomStream random({});
    for (int trial = 0; trial < 2000; ++trial) {
      const double low = random.uniform(-1, 1) * std::pow(10, random.uniform(-9, 9));
      const double span = trial % 5 == 0 ? 0 : std::abs(low) * std::pow(10, random.uniform(-9, 3));
      const KnownStates known(std::array{Range{low, low + span}});
      for (const double seen : {low, low + span}) {
        QVERIFY(known.contains(std::array{seen}));
        QVERIFY(known.contains(std::array<double, 1>{static_cast<float>(seen)}));
      }
      const double far = 0.2 * span + 1e-5 * std::abs(low);
      for (const double other : {low - far, low + span + far, double(NAN), double(INFINITY)}) {
        QVERIFY(!known.contains(std::array{other}));
      }
    }
  }

  void numbersAreRoundAndReadBackAsFloats() {
    QCOMPARE(roundestIn({20.77, 20.86}), 20.8);
    QCOMPARE(roundestIn({-3, 170}), 0.0);
    QCOMPARE(realLiteral(20), "20.0");
    QCOMPARE(realLiteral(1e-7), "1.0E-07");
    QCOMPARE(realLiteral(-1e300), "-3.4028235E+38");
  }
};

}  // namespace pfqi

QTEST_GUILESS_MAIN(pfqi::ShrinkTest)
#include "shrink_test.moc"
