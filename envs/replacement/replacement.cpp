#include "envs/replacement/replacement.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <boost/math/tools/roots.hpp>

#include "core/ofvi/generative_model.hpp"

namespace pfqi::replacement {
namespace {

constexpr double meanWear = 2;  ///< Of one step.
constexpr double upkeep = 4;    ///< A step's cost, for each unit of wear.

double advance(double& wear, Action action, RandomStream& random) {
  const double reward = action == keep ? -upkeep * wear : -price;
  const double before = action == keep ? std::max(wear, 0.0) : 0;
  wear = std::min(before + meanWear * random.exponential(), mostWear);
  return reward;
}

class Machine final : public Simulator {
 public:
  explicit Machine(double gamma) : threshold_(Optimum(gamma).threshold()) {}

  void reset(RandomStream random) override {
    random_ = random;
    wear_ = 0;
    past_.clear();
  }

  StepOutcome step(Action action) override {
    Period& period = past_.emplace_back(Period{wear_, action});
    period.cost = -advance(wear_, action, random_);
    return {-period.cost};
  }

  void place(StateView state) override { wear_ = std::clamp(state[0], 0.0, mostWear); }
  [[nodiscard]] StateView state() const override { return {&wear_, 1}; }
  [[nodiscard]] Scene scene() const override { return draw(past_, wear_, threshold_); }

 private:
  double threshold_;
  RandomStream random_{{}};
  double wear_ = 0;
  std::vector<Period> past_;
};

class Model final : public GenerativeModel {
 public:
  explicit Model(const Experiment& experiment)
      : optimum_(experiment.timing.gamma),
        offset_(experiment.ofvi.optionOffset),
        degree_(experiment.ofvi.degree) {}

  [[nodiscard]] std::vector<double> startState() const override { return {0}; }
  void drawState(int /*n*/, RandomStream& random, std::span<double> state) const override {
    state[0] = random.uniform(0, mostWear);
  }
  double step(std::span<double> state, Action action, RandomStream& random) const override {
    return advance(state[0], action, random);
  }

  [[nodiscard]] std::vector<std::string> actionNames() const override {
    return {"keep", "replace"};
  }
  [[nodiscard]] OptionSet optionSet(const std::string& /*name*/) const override {
    const double limit = std::min(optimum_.threshold() + offset_, mostWear);
    return {{.name = "keep on",
             .mayStart = [limit](StateView state) { return state[0] < limit; },
             .act = [](StateView) { return keep; },
             .stops = [limit](StateView state, int) { return state[0] >= limit; }}};
  }

  [[nodiscard]] Basis basis() const override {
    return {.features = degree_ + 1, .fewestStates = degree_ + 1};
  }
  void writeFeatures(StateView state, std::span<double> features) const override {
    double power = 1;
    for (double& feature : features) {
      feature = power;
      power *= centred(state);
    }
  }
  [[nodiscard]] double value(std::span<const double> weights, StateView state) const override {
    return std::accumulate(
        weights.rbegin(), weights.rend(), 0.0,
        [u = centred(state)](double sum, double weight) { return sum * u + weight; });
  }

  [[nodiscard]] std::vector<KnownValue> knownValues() const override {
    constexpr int gaps = 200;
    std::vector<KnownValue> known(gaps + 1);
    for (int index = 0; index <= gaps; ++index) {
      const double wear = mostWear * index / gaps;
      known[index] = {{wear}, optimum_.value(wear)};
    }
    return known;
  }

 private:
  /// From -1 to 1, where powers are best told apart.
  static double centred(StateView state) { return state[0] * (2 / mostWear) - 1; }

  Optimum optimum_;
  double offset_;
  int degree_;
};

void adjustPreset(Experiment& experiment) {
  experiment.timing.horizon = 30;
  experiment.timing.gamma = 0.6;
  experiment.learning.iterations = 20;
  if (experiment.algorithm == Algorithm::Pfqi) {
    experiment.persistences = {1, 2, 4, 8};
    experiment.collection.episodes = 300;
    experiment.forest.minLeaf = 20;  // The wear is noisy, and small leaves would learn the noise.
    experiment.evaluation.episodes = experiment.evaluation.pairEpisodes = 100;
    experiment.evaluation.finalEpisodes = experiment.evaluation.judgeEpisodes = 1000;
    return;
  }
  experiment.persistences = {1, 2};
  experiment.ofvi.optionSets = "keep";
  experiment.runs = 100;
  experiment.ofvi.startValue = -75;
  experiment.evaluation.episodes = experiment.evaluation.finalEpisodes =
      experiment.preset == Preset::Paper ? 50 : 2;
}

}  // namespace

// Where keeping is best, V(x) = -upkeep x + gamma E V(x + wear). Differentiating that gives
//   V' = rate V + upkeep (x / meanWear - 1),   with rate = (1 - gamma) / meanWear.
// V is flat from the limit on, at what it costs to keep a machine as it is there for ever. At
// gamma = 0.6 this is V(x) = -10 x + 30 (exp(0.2 (x - limit)) - 1).
double Optimum::valueOfKeeping(double wear, double limit) const {
  const double slope = upkeep / (1 - gamma_);
  const double rate = (1 - gamma_) / meanWear;
  const double x = std::min(wear, limit);
  return -slope * x + gamma_ * slope / rate * std::expm1(rate * (x - limit));
}

// At the threshold, a worn machine is worth a new one less its price.
Optimum::Optimum(double gamma) : gamma_(gamma) {
  const auto gain = [&](double limit) {
    return valueOfKeeping(0, limit) - price - valueOfKeeping(limit, limit);
  };
  // With no future, that is where one step's upkeep reaches the price; any future lowers it.
  threshold_ = boost::math::tools::bisect(gain, 0.0, price / upkeep + 1,
                                          boost::math::tools::eps_tolerance<double>(44))
                   .first;
}

double Optimum::value(double wear) const {
  return valueOfKeeping(wear, threshold_);
}

Task task() {
  return {
      .name = "replacement",
      .title = "Optimal replacement",
      .summary = "Keep a machine that costs more as it wears, or pay for a new one.",
      .stateNames = {"wear"},
      .actions = ActionSet::named({"keep", "replace"}),
      .stepSeconds = 0,
      .watchedStepsPerSecond = 2,
      .adjustPreset = adjustPreset,
      .makeSimulator =
          [](const Experiment& experiment) {
            return std::make_unique<Machine>(experiment.timing.gamma);
          },
      .fixedSettings = {"step-divisor"},
      .rules = {{"Replace past 5", [](StateView state) { return state[0] < 5 ? keep : replace; }}},
      .push = [](std::span<double> state, Point shove) { state[0] += 5 * (shove.x + shove.y); },
      .makeModel =
          [](const Experiment& experiment) { return std::make_shared<const Model>(experiment); },
      .optionSets = {"keep"},
  };
}

}  // namespace pfqi::replacement
