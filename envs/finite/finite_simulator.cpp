#include "envs/finite/finite_simulator.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace pfqi {
namespace {

/// The position of an item, drawn by its probability.
template <class Items, class Probability>
std::size_t drawFrom(const Items& items, Probability probability, RandomStream& random) {
  double rest = random.uniform();
  std::size_t drawn = 0;
  for (std::size_t index = 0; index < items.size() && rest >= 0; ++index) {
    const double own = std::invoke(probability, items[index]);
    drawn = own > 0 ? index : drawn;
    rest -= own;
  }
  return drawn;
}

class FiniteSimulator final : public Simulator {
 public:
  explicit FiniteSimulator(std::shared_ptr<const FiniteTask> tables) : tables_(std::move(tables)) {}

  void reset(RandomStream random) override {
    random_ = random;
    visited_ = {static_cast<int>(drawFrom(tables_->mdp.starts, std::identity(), random_))};
    action_.reset();
  }

  StepOutcome step(Action action) override {
    const auto& outcomes = tables_->mdp.outcomes[visited_.back()][action];
    const FiniteMdp::Outcome& outcome =
        outcomes[drawFrom(outcomes, &FiniteMdp::Outcome::probability, random_)];
    visited_.push_back(outcome.next);
    action_ = action;
    return {outcome.reward, outcome.terminal};
  }

  void place(StateView state) override {
    const auto nearest = std::ranges::min_element(tables_->observations, {}, [&](const auto& each) {
      return std::inner_product(each.begin(), each.end(), state.begin(), 0.0, std::plus(),
                                [](double one, double other) { return std::pow(one - other, 2); });
    });
    visited_ = {static_cast<int>(nearest - tables_->observations.begin())};
    action_.reset();
  }

  [[nodiscard]] StateView state() const override { return tables_->observations[visited_.back()]; }
  [[nodiscard]] Scene scene() const override { return sceneDuringStep(1); }
  [[nodiscard]] Scene sceneDuringStep(double fraction) const override {
    const auto trail = std::span(visited_).first(visited_.size() - (action_ ? 1 : 0));
    return tables_->draw({trail.back(), visited_.back(), action_, fraction, trail});
  }
  [[nodiscard]] std::string_view ending() const override { return "Reached the goal"; }

 private:
  std::shared_ptr<const FiniteTask> tables_;
  RandomStream random_{{}};
  std::vector<int> visited_;
  std::optional<Action> action_;
};

}  // namespace

Task finiteTask(Task task, FiniteTask tables) {
  const auto shared = std::make_shared<const FiniteTask>(std::move(tables));
  task.mdp = {shared, &shared->mdp};
  task.makeSimulator = [shared](const Experiment&) {
    return std::make_unique<FiniteSimulator>(shared);
  };
  task.stepSeconds = 0;
  task.fixedSettings = {"step-divisor"};
  task.adjustPreset = [own = std::move(task.adjustPreset)](Experiment& experiment) {
    // One tree, grown until each state has a leaf, is the mean target of each state and action.
    experiment.forest.trees = 1;
    experiment.forest.minSplit = 2;
    experiment.forest.minLeaf = 1;
    own(experiment);
  };
  return task;
}

}  // namespace pfqi
