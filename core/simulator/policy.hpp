#pragma once

#include <functional>
#include <memory>

#include "core/simulator/environment.hpp"
#include "core/simulator/option.hpp"

namespace pfqi {

using ActionChooser = std::function<Action(StateView state)>;

/// A way to act, learned or fixed. Any thread may use it.
struct Policy {
  /// Gives the chooser for one episode, which may remember that episode and draw from `chance`.
  std::function<ActionChooser(RandomStream chance)> begin;
  std::shared_ptr<const OptionSet> options;  ///< If set, it chooses among these.
  /// It stands for the controller that made a learned simulator's data. That one never left them,
  /// so charging it for doing so would only flatter its rivals.
  bool keptToData = false;

  /// The environment as this policy meets it.
  [[nodiscard]] Environment termsIn(Environment environment) const {
    if (keptToData && environment.makeLenientSimulator) {
      environment.makeSimulator = environment.makeLenientSimulator;
    }
    return environment;
  }
};

/// One that depends on the state alone.
inline Policy policyOf(ActionChooser choose, std::shared_ptr<const OptionSet> options = {}) {
  return {[choose = std::move(choose)](const RandomStream&) { return choose; }, std::move(options)};
}

inline Policy uniformPolicy(int actions) {
  return {[actions](RandomStream chance) {
    return [actions, chance](StateView) mutable { return chance.below(actions); };
  }};
}

}  // namespace pfqi
