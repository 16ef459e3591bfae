#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/simulator/option.hpp"

namespace pfqi {

/// The shape of a value function that is linear in features, with its own weights for each group
/// of states.
struct Basis {
  int groups = 1;
  int features = 1;  ///< The first is the constant 1.
  double ridge = 0;  ///< The penalty on the square of each other weight.
  int fewestStates = 1;
};

/// All that it takes to say what each option is worth at a state.
struct Lookahead {
  /// One primitive option for each action, then either each action held for `hold` steps, if that
  /// is above 1, or the model's set of this name.
  std::shared_ptr<const OptionSet> options;
  int hold = 1;
  std::string optionSet;

  std::vector<double> weights;  ///< Of V, one group after another.
  double gamma = 0;
  int executions = 1;  ///< L
};

/// A state whose optimal value is known.
struct KnownValue {
  std::vector<double> state;
  double value = 0;
};

/// A task that never ends and can be simulated from any state, with its options and its features.
/// It never changes, and any thread may use it.
class GenerativeModel {
 public:
  virtual ~GenerativeModel() = default;

  [[nodiscard]] virtual std::vector<double> startState() const = 0;
  /// The n-th of the states to fit to, which is in group n mod groups.
  virtual void drawState(int n, RandomStream& random, std::span<double> state) const = 0;
  /// Moves the state on, and returns the reward.
  virtual double step(std::span<double> state, Action action, RandomStream& random) const = 0;

  [[nodiscard]] virtual std::vector<std::string> actionNames() const = 0;
  /// One of Task::optionSets.
  [[nodiscard]] virtual OptionSet optionSet(const std::string& name) const = 0;

  [[nodiscard]] virtual Basis basis() const = 0;
  virtual void writeFeatures(StateView state, std::span<double> features) const = 0;
  /// The product of the state's features and its group's weights.
  [[nodiscard]] virtual double value(std::span<const double> weights, StateView state) const = 0;
  /// Evenly spread, if the task is solved at all.
  [[nodiscard]] virtual std::vector<KnownValue> knownValues() const { return {}; }

  /// Sets q[o] to the mean of R + gamma^D V(y) over L executions of option o, or to minus infinity
  /// if it may not start, and returns the number of steps simulated. A model overrides this only to
  /// be faster.
  virtual std::int64_t estimate(const Lookahead& lookahead, StateView state, RandomStream& random,
                                std::span<double> q) const;
};

}  // namespace pfqi
