#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "core/task/task.hpp"

namespace pfqi {

/// A task that is a few equations on a small state, with chance only in where it starts.
template <class Model>
concept Equations = requires(const typename Model::State& state, RandomStream& random,
                             Action action, double seconds) {
  { Model::stepSeconds } -> std::convertible_to<double>;
  { Model::start(random) } -> std::same_as<typename Model::State>;
  { Model::advance(state, action, seconds) } -> std::same_as<typename Model::State>;
  { Model::outcome(state, action, state) } -> std::same_as<StepOutcome>;
  { Model::observe(state) } -> std::convertible_to<std::span<const double>>;
  { Model::locate(StateView()) } -> std::same_as<typename Model::State>;
  { Model::draw(state, std::optional<Action>()) } -> std::same_as<Scene>;
};

template <Equations Model>
class EquationSimulator final : public Simulator {
 public:
  using State = typename Model::State;

  /// For Task::makeSimulator.
  static std::unique_ptr<Simulator> make(const Experiment& experiment) {
    return std::make_unique<EquationSimulator>(Model::stepSeconds / experiment.stepDivisor);
  }

  explicit EquationSimulator(double seconds) : seconds_(seconds) {}

  void startFrom(const State& state) {
    now_ = state;
    action_.reset();
    observation_ = Model::observe(now_);
  }

  void reset(RandomStream random) override { startFrom(Model::start(random)); }

  void place(StateView state) override { startFrom(Model::locate(state)); }

  StepOutcome step(Action action) override {
    before_ = now_;
    action_ = action;
    now_ = Model::advance(before_, action, seconds_);
    observation_ = Model::observe(now_);
    return Model::outcome(before_, action, now_);
  }

  [[nodiscard]] std::span<const double> state() const override { return observation_; }
  [[nodiscard]] Scene scene() const override { return Model::draw(now_, action_); }
  [[nodiscard]] Scene sceneDuringStep(double fraction) const override {
    return action_ ? Model::draw(Model::advance(before_, *action_, fraction * seconds_), action_)
                   : scene();
  }
  [[nodiscard]] std::string_view ending() const override {
    if constexpr (requires { Model::ending(now_); }) {
      return Model::ending(now_);
    }
    return Simulator::ending();
  }

 private:
  double seconds_;
  State before_;
  State now_;
  std::optional<Action> action_;  ///< What led from before_ to now_.
  decltype(Model::observe(now_)) observation_{};
};

}  // namespace pfqi
