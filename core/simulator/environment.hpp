#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "core/base/run_control.hpp"
#include "core/simulator/simulator.hpp"

namespace pfqi {

/// Changes a state as a shove would. Each part of `shove` is from -1 to 1, in the picture.
using Push = std::function<void(std::span<double> state, Point shove)>;

/// Makes simulators that are far cheaper to step side by side than one after another. They are for
/// one thread, and the control must outlive them.
struct TeamMaker {
  std::function<std::vector<std::unique_ptr<Simulator>>(std::size_t count, const RunControl&)> make;
  std::size_t largest = 1;
};

/// A kind of simulator, with the terms of its episodes. Any thread may use it.
struct Environment {
  std::function<std::unique_ptr<Simulator>()> makeSimulator;
  int horizon = 0;   ///< In base steps.
  double gamma = 0;  ///< For a base step.
  Push push;         ///< Empty unless its simulators can be placed in a state.
  /// If not 0, it has just this many episodes to score, which a stream's index chooses among.
  int distinctEpisodes = 0;
  /// The base steps in one of a simulator's. The horizon and the discount then count the latter.
  int span = 1;
  /// Of a learned simulator, which charges for leaving its data: the same, without that charge.
  std::function<std::unique_ptr<Simulator>()> makeLenientSimulator;
  TeamMaker teams;  ///< Of a simulator in another process, for which any step may take long.
};

}  // namespace pfqi
