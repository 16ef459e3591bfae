#pragma once

#include <span>
#include <stdexcept>
#include <string_view>

#include "core/base/random.hpp"
#include "core/simulator/action_set.hpp"
#include "core/simulator/scene.hpp"

namespace pfqi {

/// An engine has failed, or its state is no longer a number. The episode cannot go on.
class SimulationError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

using StateView = std::span<const double>;

struct StepOutcome {
  double reward = 0;
  bool terminal = false;   ///< The task itself has ended. A time limit is not terminal.
  bool truncated = false;  ///< The simulator has a limit of its own, and cannot go on.
};

/// One copy of a task's dynamics. Used by one thread at a time; copies share nothing that changes.
class Simulator {
 public:
  virtual ~Simulator() = default;

  /// Starts an episode. The stream and the actions alone decide how it goes.
  virtual void reset(RandomStream random) = 0;
  /// Says that so many steps of this action come next, unless the episode ends. A simulator in
  /// another process asks for them all at once, and with those of its team.
  virtual void expect(Action /*action*/, int /*steps*/) {}
  /// Advances one base step.
  virtual StepOutcome step(Action action) = 0;
  /// What a controller sees: one value for each state name. Valid until the next reset or step.
  [[nodiscard]] virtual std::span<const double> state() const = 0;
  /// Moves to the nearest state that it can be in. Only a task that can be pushed takes notice.
  virtual void place(StateView /*state*/) {}
  [[nodiscard]] virtual Scene scene() const = 0;
  /// The moment `fraction` (0 to 1) of the way through the last step, for smooth slow playback.
  [[nodiscard]] virtual Scene sceneDuringStep(double /*fraction*/) const { return scene(); }
  /// If a learned simulator held its last step back at the edge of its data, by how much for each
  /// value of the state. Otherwise empty.
  [[nodiscard]] virtual StateView overshoot() const { return {}; }
  /// After a terminal step, what happened, in a few words.
  [[nodiscard]] virtual std::string_view ending() const { return "The task ended"; }
};

}  // namespace pfqi
