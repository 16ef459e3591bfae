#pragma once

#include <functional>
#include <string>

#include "core/simulator/simulator.hpp"
#include "core/simulator/spaces.hpp"

namespace pfqi {

/// The user's formulas for a step's reward and its end, on the names of the state and the controls.
/// Any thread may use it.
class StepFormulas {
 public:
  /// An empty one leaves what the simulator said. Throws LogRefusal, with the mistake's place.
  StepFormulas(const std::string& reward, const std::string& ends, const Spaces& spaces);

  /// Throws InputError if a formula has no value.
  [[nodiscard]] StepOutcome outcomeOf(StateView state, Action action, StateView next,
                                      StepOutcome said) const;

 private:
  using Reader = std::function<double(StateView state, Action action, StateView next)>;

  static Reader bind(const std::string& text, const std::string& setting, const Spaces& spaces);

  Reader reward_;
  Reader ends_;
};

}  // namespace pfqi
