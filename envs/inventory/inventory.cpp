#include "envs/inventory/inventory.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "envs/inventory/shared_paths.hpp"
#include "envs/inventory/stock_value.hpp"

namespace pfqi::inventory {
namespace {

class Store final : public Simulator {
 public:
  void reset(RandomStream random) override {
    random_ = random;
    state_ = {};
    past_.clear();
  }

  StepOutcome step(Action action) override {
    Warehouse warehouse = Warehouse::of(state_);
    const Amounts demand = drawDemand(warehouse.period, random_);
    past_.push_back(
        {warehouse.period, demand, Warehouse(warehouse).sell(demand), Order::of(action)});
    if (std::ssize(past_) > periods) {
      past_.erase(past_.begin());
    }
    const double reward = warehouse.advance(demand, Order::of(action));
    warehouse.write(state_);
    return {reward};
  }

  void place(StateView state) override {
    Warehouse warehouse = Warehouse::of(state);
    const double fitting = capacity / std::max(capacity, sumOf(warehouse.stocks));
    for (double& stock : warehouse.stocks) {
      stock *= fitting;
    }
    warehouse.write(state_);
  }

  [[nodiscard]] StateView state() const override { return state_; }
  [[nodiscard]] Scene scene() const override { return draw(Warehouse::of(state_), past_); }

 private:
  RandomStream random_{{}};
  std::array<double, 1 + commodities> state_{};
  std::vector<Trade> past_;  // The last year's.
};

Action followRule(StateView state) {
  return reorderRule(Warehouse::of(state)).action();
}

OptionSet waitOptions() {
  OptionSet options;
  for (int i = 1; i <= commodities; ++i) {
    for (int lots = 0; lots < mostLots; ++lots) {
      const double level = lot * lots;
      options.push_back(
          {.name = fmt::format("wait #{} ≤ {}", i, level),
           .mayStart = [=](StateView state) { return state[i] > level; },
           .act = [](StateView) { return Order().action(); },
           .stops = [=](StateView state,
                        int steps) { return state[i] <= level || steps >= longestWait; }});
    }
  }
  return options;
}

OptionSet ruleOptions() {
  OptionSet options;
  for (const int duration : ruleDurations) {
    options.push_back({.name = fmt::format("rule ×{}", duration),
                       .act = followRule,
                       .stops = [=](StateView, int steps) { return steps >= duration; }});
  }
  return options;
}

class Model final : public GenerativeModel {
 public:
  [[nodiscard]] std::vector<double> startState() const override {
    return std::vector<double>(1 + commodities);
  }

  /// The total is uniform, and so is the way that it is shared out.
  void drawState(int n, RandomStream& random, std::span<double> state) const override {
    Warehouse warehouse{n % periods};
    std::ranges::generate(warehouse.stocks, [&] { return random.exponential(); });
    const double scale = random.uniform(0, capacity) / sumOf(warehouse.stocks);
    for (double& stock : warehouse.stocks) {
      stock *= scale;
    }
    warehouse.write(state);
  }

  double step(std::span<double> state, Action action, RandomStream& random) const override {
    Warehouse warehouse = Warehouse::of(state);
    const double reward =
        warehouse.advance(drawDemand(warehouse.period, random), Order::of(action));
    warehouse.write(state);
    return reward;
  }

  [[nodiscard]] std::vector<std::string> actionNames() const override {
    std::vector<std::string> names{"no order"};
    for (Action action = 1; action < actionCount; ++action) {
      const Order order = Order::of(action);
      names.push_back(fmt::format("{} of #{}", lot * order.lots, order.commodity + 1));
    }
    return names;
  }

  [[nodiscard]] OptionSet optionSet(const std::string& name) const override {
    return name == "wait" ? waitOptions() : ruleOptions();
  }

  [[nodiscard]] Basis basis() const override {
    return {.groups = periods,
            .features = StockValue::features,
            .ridge = 0.01,
            .fewestStates = periods};
  }
  void writeFeatures(StateView state, std::span<double> features) const override {
    StockValue::writeFeatures(Warehouse::of(state).stocks, features);
  }
  [[nodiscard]] double value(std::span<const double> weights, StateView state) const override {
    const Warehouse warehouse = Warehouse::of(state);
    return StockValue(weights, warehouse.period).of(warehouse.stocks);
  }

  std::int64_t estimate(const Lookahead& lookahead, StateView state, RandomStream& random,
                        std::span<double> q) const override {
    return estimateOnSharedPaths(lookahead, Warehouse::of(state), random, q);
  }
};

ActionSet actions() {
  std::vector<std::vector<double>> levels(2);
  for (int i = 0; i <= commodities; ++i) {
    levels[0].push_back(i);
  }
  for (int lots = 0; lots <= mostLots; ++lots) {
    levels[1].push_back(lot * lots);
  }
  std::vector<int> cells{0};
  for (Action action = 1; action < actionCount; ++action) {
    const Order order = Order::of(action);
    cells.push_back((order.commodity + 1) * (mostLots + 1) + order.lots);
  }
  return ActionSet::partOfGrid(std::move(levels), {"item", "quantity"}, std::move(cells));
}

std::vector<std::string> stateNames() {
  std::vector<std::string> names{"half_month"};
  for (int i = 1; i <= commodities; ++i) {
    names.push_back(fmt::format("stock_{}", i));
  }
  return names;
}

void adjustPreset(Experiment& experiment) {
  experiment.timing.horizon = 72;
  experiment.timing.gamma = 0.9;
  experiment.learning.iterations = 30;
  if (experiment.algorithm == Algorithm::Pfqi) {
    experiment.persistences = {1, 2, 4};
    experiment.learning.layout = Layout::Joint;
    return;
  }
  experiment.persistences = {1, 2};
  experiment.ofvi.optionSets = "wait,rule";
  experiment.runs = experiment.preset == Preset::Paper ? 20 : 8;
  experiment.ofvi.startValue = -7000;
  experiment.ofvi.sampledStates = 200 * periods;
  experiment.ofvi.executions = 5;
  experiment.evaluation.episodes = experiment.evaluation.finalEpisodes = 20;
  experiment.evaluation.judgeEpisodes = 32;
}

}  // namespace

Task task() {
  return {
      .name = "inventory",
      .title = "Inventory",
      .summary = "Keep eight commodities in stock through the seasons, in one small warehouse.",
      .stateNames = stateNames(),
      .actions = actions(),
      .stepSeconds = 0,  // Half a month, which nobody would watch in real time.
      .watchedStepsPerSecond = 3,
      .adjustPreset = adjustPreset,
      .makeSimulator = [](const Experiment&) { return std::make_unique<Store>(); },
      .fixedSettings = {"step-divisor", "option-offset", "degree"},
      .rules = {{"Never order", [](StateView) { return Order().action(); }},
                {"Reorder rule", followRule}},
      .push =
          [](std::span<double> state, Point shove) {
            for (double& stock : state.subspan(1)) {
              stock += 60 * shove.y;
            }
          },
      .makeModel = [](const Experiment&) { return std::make_shared<const Model>(); },
      .optionSets = {"wait", "rule"},
  };
}

}  // namespace pfqi::inventory
