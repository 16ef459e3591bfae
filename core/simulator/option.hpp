#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/simulator/simulator.hpp"

namespace pfqi {

/// A course of action: a start set, a policy and a stop test.
struct Option {
  std::string name;
  std::function<bool(StateView)> mayStart = [](StateView) { return true; };
  std::function<Action(StateView)> act;
  /// Asked after each step, with the number taken so far.
  std::function<bool(StateView, int steps)> stops;
};

using OptionSet = std::vector<Option>;

}  // namespace pfqi
