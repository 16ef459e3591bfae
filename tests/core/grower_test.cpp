#include "core/forest/grower.hpp"

#include <cmath>

#include <QTest>

#include <hwy/targets.h>

#include "core/forest/query_rows.hpp"

namespace pfqi {
namespace {

struct Problem {
  std::size_t features;
  FeatureColumns columns{features};
  QueryRows rows{features};
  std::vector<float> targets{};
  std::vector<LeafIndex> leafOfRow{};

  void add(const std::vector<float>& row, float target) {
    for (std::size_t feature = 0; feature < features; ++feature) {
      columns[feature].push_back(row[feature]);
    }
    rows.add(row);
    targets.push_back(target);
    leafOfRow.push_back(0);
  }

  GrownTree grow(const GrowthRules& rules, int seed = 0) {
    return grower.grow(columns, targets, rules, RandomStream({.seed = seed}), RunControl(),
                       leafOfRow);
  }

  [[nodiscard]] std::vector<LeafIndex> walk(const GrownTree& tree) const {
    // In two parts, of which the second starts within a packet.
    std::vector<LeafIndex> leaves(targets.size());
    const std::size_t second = leaves.size() / 3;
    rows.findLeaves(tree.shape, 0, std::span(leaves).first(second));
    rows.findLeaves(tree.shape, second, std::span(leaves).subspan(second));
    return leaves;
  }

  Grower grower{};
};

/// Odd features take only three values, so ties and constant features come up.
void fillRandomly(Problem& problem, int rows, RandomStream& random) {
  for (int i = 0; i < rows; ++i) {
    std::vector<float> row(problem.features);
    for (std::size_t feature = 0; feature < row.size(); ++feature) {
      row[feature] = static_cast<float>(feature % 2 == 0 ? random.uniform(-1, 1) : random.below(3));
    }
    problem.add(row, static_cast<float>(random.uniform(-1, 1)));
  }
}

}  // namespace

class GrowerTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void cleanup() { hwy::SetSupportedTargetsForTest(0); }

  void keysKeepTheOrderOfFloats() {
    const std::vector<float> ascending{-featureLimit, -1, -1e-40F, 0, 1e-40F, 1, featureLimit};
    for (std::size_t i = 1; i < ascending.size(); ++i) {
      QVERIFY(toKey(ascending[i - 1]) < toKey(ascending[i]));
      QVERIFY(fromKey(toKey(ascending[i])) == ascending[i]);
    }
    QCOMPARE(toKey(-0.0F), toKey(0.0F));
  }

  void aRowAtTheThresholdGoesLeft() {
    const Node node = Node::split(0, toKey(0.5F), 2);
    const std::array row{toKey(0.5F), toKey(std::nextafter(0.5F, 1.0F))};
    QCOMPARE(node.next(&row[0]), 2U);
    QCOMPARE(node.next(&row[1]), 3U);
  }

  void everyRowWalksToItsOwnLeaf() {
    RandomStream random({.seed = 1});
    for (int trial = 0; trial < 60; ++trial) {
      Problem problem{static_cast<std::size_t>(1 + random.below(trial % 2 == 0 ? 9 : 256))};
      fillRandomly(problem, 1 + random.below(trial % 20 == 0 ? 40'000 : 300), random);
      const GrowthRules rules{static_cast<std::uint32_t>(2 + random.below(trial % 3 == 0 ? 80 : 5)),
                              static_cast<std::uint32_t>(1 + random.below(4))};
      const GrownTree tree = problem.grow(rules, trial);

      const std::vector<LeafIndex> walked = problem.walk(tree);
      QCOMPARE(walked, problem.leafOfRow);
      QCOMPARE(tree.shape.size(), 2 * tree.leafWeights.size() - 1);

      std::vector<std::uint32_t> sizes(tree.leafWeights.size());
      for (const LeafIndex leaf : walked) {
        ++sizes[leaf];
      }
      for (std::size_t leaf = 0; leaf < sizes.size(); ++leaf) {
        QCOMPARE(tree.leafWeights[leaf], 1 / static_cast<float>(sizes[leaf]));
        QVERIFY(sizes.size() == 1 || sizes[leaf] >= rules.minLeaf);
      }
    }
  }

  void aNodeBelowTheMinimumSplitIsALeaf_data() {
    QTest::addColumn<int>("rows");
    QTest::newRow("small") << 5;
    QTest::newRow("large") << 100;
  }

  void aNodeBelowTheMinimumSplitIsALeaf() {
    QFETCH(int, rows);
    Problem problem{1};
    RandomStream random({});
    fillRandomly(problem, rows, random);
    QCOMPARE(problem.grow({static_cast<std::uint32_t>(rows) + 1, 1}).leafWeights.size(), 1U);
    QCOMPARE(problem.grow({static_cast<std::uint32_t>(rows), 1}).leafWeights.size(), 2U);
  }

  // With two values to a feature, every threshold gives the same split, so the best is known.
  void theRootTakesTheGreatestVarianceReduction() {
    RandomStream random({.seed = 2});
    for (int trial = 0; trial < 200; ++trial) {
      Problem problem{static_cast<std::size_t>(2 + random.below(20))};
      const int rows = 4 + random.below(trial % 10 == 0 ? 9000 : 60);
      for (int i = 0; i < rows; ++i) {
        std::vector<float> row(problem.features);
        std::ranges::generate(row, [&] { return i < 2 ? float(i) : float(random.below(2)); });
        problem.add(row, static_cast<float>(random.uniform()));
      }
      std::vector<double> scores;
      for (std::size_t feature = 0; feature < problem.features; ++feature) {
        std::array<double, 2> sums{};
        std::array<double, 2> counts{};
        for (int i = 0; i < rows; ++i) {
          const bool side = problem.columns[feature][i] == 1;
          sums[side] += problem.targets[i];
          ++counts[side];
        }
        scores.push_back(counts[0] * counts[1] *
                         std::pow(sums[0] / counts[0] - sums[1] / counts[1], 2));
      }
      const std::size_t chosen = problem.grow({2, 1}, trial).shape[Node::root].feature();
      QVERIFY(scores[chosen] > 0.999 * std::ranges::max(scores));
    }
  }

  void thresholdsAreUniformAndTiesAreFair() {
    Problem problem{3};
    problem.add({0, 0, 0}, 0);
    problem.add({1, 1, 1}, 1);
    std::array<int, 3> byFeature{};
    std::array<int, 3> byThird{};
    for (int seed = 0; seed < 3000; ++seed) {
      const Node root = problem.grow({2, 1}, seed).shape[Node::root];
      ++byFeature.at(root.feature());
      ++byThird.at(static_cast<std::size_t>(3 * fromKey(root.threshold())));
    }
    for (int i = 0; i < 3; ++i) {
      QVERIFY(std::abs(byFeature[i] - 1000) < 100);
      QVERIFY(std::abs(byThird[i] - 1000) < 100);
    }
  }

  void equalTargetsAreSplitOnlyOnRequest() {
    Problem problem{1};
    for (int i = 0; i < 100; ++i) {
      problem.add({static_cast<float>(i)}, 0.5F);
    }
    QCOMPARE(problem.grow({2, 1, false}).leafWeights.size(), 1U);
    QCOMPARE(problem.grow({2, 1, true}).leafWeights.size(), 100U);
  }

  void everyInstructionSetGrowsTheSameTree() {
    RandomStream random({.seed = 3});
    for (const std::size_t features : {1, 2, 4, 6, 8, 17, 62}) {
      Problem problem{features};
      fillRandomly(problem, 12'000, random);
      const GrownTree expected = problem.grow({5, 2});
      for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        const GrownTree tree = problem.grow({5, 2});
        QVERIFY2(std::ranges::equal(std::as_bytes(std::span(tree.shape)),
                                    std::as_bytes(std::span(expected.shape))),
                 hwy::TargetName(target));
        QVERIFY2(problem.walk(tree) == problem.leafOfRow, hwy::TargetName(target));
      }
      hwy::SetSupportedTargetsForTest(0);
    }
  }
};

}  // namespace pfqi

QTEST_APPLESS_MAIN(pfqi::GrowerTest)
#include "grower_test.moc"
