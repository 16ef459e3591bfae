#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/simulator/action_set.hpp"

namespace pfqi {

inline constexpr std::size_t maxTransitions = 10'000'000;

/// A position among a batch's states.
using StateIndex = std::uint32_t;

struct Transition {
  StateIndex state = 0;
  Action action = 0;
  double reward = 0;
  StateIndex next = 0;
  bool terminal = false;  ///< Nothing follows `next`. A time limit is not terminal.
};

/// Transitions of the base task. Along an episode one's next state is the following one's state,
/// and it is stored once, which lets a regressor answer for both at the price of one.
struct Batch {
  ActionSet actions;
  std::size_t stateSize = 0;
  std::vector<double> stateValues;      ///< One state after another.
  std::vector<Transition> transitions;  ///< Episode by episode.
  std::vector<StateIndex> starts;       ///< The first state of each episode.

  [[nodiscard]] StateIndex stateCount() const {
    return static_cast<StateIndex>(stateValues.size() / stateSize);
  }
  [[nodiscard]] std::span<const double> state(StateIndex index) const {
    return {stateValues.data() + index * stateSize, stateSize};
  }

  /// Requires a transition.
  [[nodiscard]] std::vector<std::span<const Transition>> episodes() const;

  StateIndex addState(std::span<const double> values) {
    stateValues.insert(stateValues.end(), values.begin(), values.end());
    return stateCount() - 1;
  }
};

}  // namespace pfqi
