#include "envs/trading/trading.hpp"

#include <array>
#include <cmath>
#include <memory>

#include <fmt/format.h>

namespace pfqi {
namespace {

constexpr Action flat = 1;  // An action is the next position, plus 1.
constexpr Action buy = 2;

class TradingSimulator final : public Simulator {
 public:
  TradingSimulator(std::shared_ptr<const Prices> own, double fee)
      : own_(std::move(own)), prices_(own_ ? *own_ : syntheticPrices()), fee_(fee) {}

  // Only a batch is drawn from the training days. Anything else goes through the scored ones.
  void reset(RandomStream random) override {
    if (random.key().purpose == Purpose::Collection) {
      const auto days = prices_.trainingDays();
      day_ = &days[random.below(static_cast<int>(days.size()))];
    } else {
      const auto days = prices_.scoredDays();
      day_ = &days[random.key().index % days.size()];
    }
    positions_.clear();
    profits_.clear();
    observe();
  }

  //   r_t = a_t (p_{t+1} - p_t) - fee |a_t - a_{t-1}|
  // The position earns the change that follows the decision. The one before would be look-ahead.
  StepOutcome step(Action action) override {
    const int next = action - flat;
    const double change = day_->closes[now() + 1] - day_->closes[now()];
    const double reward = next * change - fee_ * std::abs(next - position());
    positions_.push_back(next);
    profits_.push_back((profits_.empty() ? 0 : profits_.back()) + reward);
    observe();
    return {reward, positions_.size() == steps()};
  }

  [[nodiscard]] std::span<const double> state() const override { return state_; }
  [[nodiscard]] Scene scene() const override {
    return drawTrading({*day_, prices_.sessionStart, own_ == nullptr, positions_, profits_});
  }
  [[nodiscard]] std::string_view ending() const override { return "The day is over"; }

 private:
  [[nodiscard]] std::size_t now() const { return historyMinutes - 1 + positions_.size(); }
  [[nodiscard]] std::size_t steps() const { return day_->closes.size() - historyMinutes; }
  [[nodiscard]] int position() const { return positions_.empty() ? 0 : positions_.back(); }

  void observe() {
    for (int minute = 0; minute < historyMinutes; ++minute) {
      state_[minute] = day_->closes[positions_.size() + minute] - day_->closes.front();
    }
    state_[historyMinutes] = position();
    state_[historyMinutes + 1] =
        1 - static_cast<double>(positions_.size()) / static_cast<double>(steps());
  }

  std::shared_ptr<const Prices> own_;
  const Prices& prices_;
  double fee_;
  const TradingDay* day_ = nullptr;
  std::vector<int> positions_;
  std::vector<double> profits_;
  std::array<double, historyMinutes + 2> state_{};
};

std::vector<std::string> stateNames() {
  std::vector<std::string> names;
  for (int ago = historyMinutes - 1; ago >= 0; --ago) {
    names.push_back(fmt::format("price_{}_min_ago", ago));
  }
  names.insert(names.end(), {"position", "day_left"});
  return names;
}

void adjustPreset(Experiment& experiment) {
  experiment.timing.horizon = 24 * 60;  // The session ends each day before this does.
  experiment.timing.gamma = 0.9999;
  experiment.collection.episodes = 50;
  experiment.learning.iterations = 32;
  experiment.evaluation.checkpoints = experiment.preset == Preset::Paper ? 16 : 4;
  experiment.forest.trees = 10;
  experiment.forest.minSplit = 2;
  experiment.forest.minLeaf = 2;
}

/// With no prices of the user's own, on synthetic ones.
Task tradingOn(const std::shared_ptr<const Prices>& own) {
  return {
      .name = "trading",
      .title = "FX trading",
      .summary = "Hold a currency short, flat or long through a day, and pay a fee to change.",
      .stateNames = stateNames(),
      .actions = ActionSet::named({"short", "flat", "long"}),
      .stepSeconds = 60,
      .watchedStepsPerSecond = 60,
      .adjustPreset = adjustPreset,
      .makeSimulator =
          [own](const Experiment& experiment) {
            return std::make_unique<TradingSimulator>(own, experiment.trading.fee);
          },
      .onPrices = tradingOn,
      .fixedSettings = {"horizon", "step-divisor", "evaluation-episodes", "final-episodes",
                        "judge-episodes"},
      .distinctEpisodes = static_cast<int>((own ? *own : syntheticPrices()).scoredDays().size()),
      .rules = {{"Stay flat", [](auto /*state*/) { return flat; }},
                {"Buy and hold", [](auto /*state*/) { return buy; }}},
      .caveat = own ? splitText(*own)
                    : "These prices are synthetic, with a built-in pull back to each day's first "
                      "price. A profit on them says nothing about real markets.",
  };
}

}  // namespace

Task tradingTask() {
  return tradingOn(nullptr);
}

}  // namespace pfqi
