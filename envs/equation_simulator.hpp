#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "core/task/task.hpp"

namespace pfqi {

/// A task that is a few equations on a small state, with chance only in where it starts.
template <class System>
concept Equations = requires(const typename System::State& state, RandomStream& random,
                             Action action, double seconds) {
  { System::stepSeconds } -> std::convertible_to<double>;
  { System::start(random) } -> std::same_as<typename System::State>;
  { System::advance(state, action, seconds) } -> std::same_as<typename System::State>;
  { System::outcome(state, action, state) } -> std::same_as<StepOutcome>;
  { System::observe(state) } -> std::convertible_to<std::span<const double>>;
  { System::locate(StateView()) } -> std::same_as<typename System::State>;
  { System::draw(state, std::optional<Action>()) } -> std::same_as<Scene>;
};

template <Equations System>
class EquationSimulator final : public Simulator {
 public:
  using State = typename System::State;

  /// For Task::makeSimulator.
  static std::unique_ptr<Simulator> make(const Experiment& experiment) {
    return std::make_unique<EquationSimulator>(System::stepSeconds / experiment.timing.stepDivisor);
  }

  explicit EquationSimulator(double seconds) : seconds_(seconds) {}

  void startFrom(const State& state) {
    now_ = state;
    action_.reset();
    observation_ = System::observe(now_);
  }

  void reset(RandomStream random) override { startFrom(System::start(random)); }

  void place(StateView state) override { startFrom(System::locate(state)); }

  StepOutcome step(Action action) override {
    before_ = now_;
    action_ = action;
    now_ = System::advance(before_, action, seconds_);
    observation_ = System::observe(now_);
    return System::outcome(before_, action, now_);
  }

  [[nodiscard]] std::span<const double> state() const override { return observation_; }
  [[nodiscard]] Scene scene() const override { return System::draw(now_, action_); }
  [[nodiscard]] Scene sceneDuringStep(double fraction) const override {
    return action_ ? System::draw(System::advance(before_, *action_, fraction * seconds_), action_)
                   : scene();
  }
  [[nodiscard]] std::string_view ending() const override {
    if constexpr (requires { System::ending(now_); }) {
      return System::ending(now_);
    }
    return Simulator::ending();
  }

 private:
  double seconds_;
  State before_;
  State now_;
  std::optional<Action> action_;  ///< What led from before_ to now_.
  decltype(System::observe(now_)) observation_{};
};

}  // namespace pfqi
