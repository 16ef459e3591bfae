#include "core/network/network.hpp"

#include <QTest>

#include <hwy/targets.h>

#include "core/network/network_q.hpp"
#include "core/network/network_regressor.hpp"
#include "tests/support/batches.hpp"
#include "tests/support/input_errors.hpp"
#include "tests/support/train.hpp"

namespace pfqi {
namespace {

using namespace test;

constexpr int inputCount = 3;
constexpr int outputCount = 2;

/// Half the mean squared error, in doubles and by the book, of a network with one weight moved.
double lossOf(Network network, Eigen::Index moved, double step, const FloatRows& inputs,
              std::span<const int> outputs, std::span<const float> targets) {
  Network unit(inputCount, outputCount);
  unit.all()[moved] = 1;
  const auto with = [&](const auto& own, const auto& change) -> Eigen::MatrixXd {
    return own.template cast<double>() + step * change.template cast<double>();
  };
  const auto layer = [](const Eigen::MatrixXd& in, const Eigen::MatrixXd& weights,
                        const Eigen::MatrixXd& bias) -> Eigen::MatrixXd {
    return in.lazyProduct(weights) + bias.replicate(in.rows(), 1);
  };
  const Eigen::MatrixXd first =
      layer(inputs.cast<double>(), with(network.w1(), unit.w1()), with(network.b1(), unit.b1()))
          .cwiseMax(0);
  const Eigen::MatrixXd second =
      layer(first, with(network.w2(), unit.w2()), with(network.b2(), unit.b2())).cwiseMax(0);
  const Eigen::MatrixXd out = layer(second, with(network.w3(), unit.w3()).transpose(),
                                    with(network.b3(), unit.b3()).transpose());
  double sum = 0;
  for (Eigen::Index row = 0; row < out.rows(); ++row) {
    sum += std::pow(out(row, outputs[row]) - targets[row], 2);
  }
  return sum / 2 / static_cast<double>(out.rows());
}

std::shared_ptr<const QFunction> fitted(const Batch& batch, Layout layout,
                                        std::span<const double> targets,
                                        std::vector<double>* taken = nullptr) {
  const RunControl control;
  const auto regressor = makeNetworkRegressor(batch, layout, {.epochs = 40});
  const auto fitter = regressor->makeFitter({}, control);
  fitter->fit(targets, 1, {});
  if (taken != nullptr) {
    taken->resize(targets.size());
    fitter->answer(Query::Taken, *taken);
  }
  return fitter->function();
}

}  // namespace

class NetworkTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void gradientsMatchFiniteDifferencesAtEveryVectorWidth() {
    RandomStream random({.seed = 1});
    const auto draw = [&] { return static_cast<float>(random.uniform(-0.5, 0.5)); };
    Network network(inputCount, outputCount);
    std::ranges::generate(network.all(), draw);
    const FloatRows inputs = FloatRows::NullaryExpr(7, inputCount, draw);
    const std::vector outputs{0, 1, 1, 0, 1, 0, 0};
    std::vector<float> targets(outputs.size());
    std::ranges::generate(targets, draw);

    constexpr double step = 1e-6;
    const Eigen::VectorXd numeric =
        Eigen::VectorXd::NullaryExpr(network.all().size(), [&](Eigen::Index at) {
          return (lossOf(network, at, step, inputs, outputs, targets) -
                  lossOf(network, at, -step, inputs, outputs, targets)) /
                 (2 * step);
        });
    QCOMPARE_GT(numeric.cwiseAbs().maxCoeff(), 0.1);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      Network gradient(inputCount, outputCount);
      Propagation(network).findGradient(inputs, outputs, targets, gradient);
      hwy::SetSupportedTargetsForTest(0);
      QVERIFY2((gradient.all().cast<double>() - numeric).cwiseAbs().maxCoeff() < 1e-5,
               hwy::TargetName(target));
    }
  }

  void learnsAtAnyLevelAndScaleInBothLayouts() {
    for (const Layout layout : {Layout::PerAction, Layout::Joint}) {
      for (const auto& [level, scale] : {std::pair(0.0, 1.0), {1e9, 1e3}, {0.0, 1e-9}}) {
        Batch batch = randomBatch(2000, 2, ActionSet::grid({{-1, 0, 1}}), 1);
        const auto truth = [level = level, scale = scale](StateView state, Action action) {
          return level + scale * (std::sin(2 * (state[0] - level) / scale) +
                                  action * (state[1] - level) / scale);
        };
        for (double& value : batch.stateValues) {
          value = level + scale * value;
        }
        std::vector<double> taken;
        const auto q = fitted(batch, layout, targetsOf(batch, truth), &taken);
        const std::vector state{level + 0.3 * scale, level - 0.5 * scale};
        for (Action action = 0; action < 3; ++action) {
          COMPARE_WITHIN(q->values(state)[action], truth(state, action), 0.1 * scale);
        }
        const Transition& first = batch.transitions.front();
        COMPARE_WITHIN(q->values(batch.state(first.state))[first.action], taken.front(),
                       1e-4 * scale);
      }
    }
  }

  void isStoredWholeAndNeverChoosesAnUntriedAction() {
    Batch batch = randomBatch(100, 2, numberedActions(2), 2);
    batch.actions = numberedActions(3);
    const auto q = fitted(batch, Layout::PerAction,
                          targetsOf(batch, [](StateView s, Action) { return s[0] - 9; }));
    QVERIFY(std::isinf(q->values(batch.state(0))[2]));
    const std::vector<std::uint8_t> bytes = q->encode();
    QCOMPARE(decodeNetworkQ(bytes, 2, batch.actions)->values(batch.state(0)),
             q->values(batch.state(0)));
    VERIFY_REFUSED(decodeNetworkQ(bytes, 3, batch.actions), "damaged");
    VERIFY_REFUSED(decodeNetworkQ(std::span(bytes).first(999), 2, batch.actions), "damaged");
  }

  void balancesThePoleWithinBoundsOnAnyThreads() {
    const Problem problem = problemOf(
        "task = 'cartpole'\nregressor = 'mlp'\nk = [1, 4]\nruns = 1\niterations = 96\ncheckpoints "
        "= 2");
    const Results results = train(problem, 1);
    QCOMPARE_GT(finalMean(results, 1), 60);  // Chance earns 21.
    QCOMPARE_LT(finalMean(results, 0, Metric::EstimatedReturn), 96);
    QVERIFY(train(problem, 2).checkpoints() == results.checkpoints());
  }

  void theLandersValuesDoNotRunAway() {
    const Results results = train(
        problemOf("task = 'lunar-lander'\nregressor = 'mlp'\nk = [4]\nruns = 2\ncheckpoints = 1"));
    QCOMPARE_LT(finalMean(results, 0, Metric::EstimatedReturn), 200);
    QCOMPARE_GT(finalMean(results, 0), -70);  // Chance earns -92.
  }
};

}  // namespace pfqi

QTEST_APPLESS_MAIN(pfqi::NetworkTest)
#include "network_test.moc"
