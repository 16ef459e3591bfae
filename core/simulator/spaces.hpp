#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/simulator/action_set.hpp"

namespace pfqi {

/// What a controller sees, what it can do, and how often.
struct Spaces {
  std::vector<std::string> stateNames;
  ActionSet actions;
  double stepSeconds = 0;  ///< Of a base step; 0 if it is unknown, or has no unit.

  /// Decisions a second when each action is held for `persistence` base steps, if that is known.
  [[nodiscard]] std::optional<double> hertzAt(int persistence) const {
    return stepSeconds > 0 ? std::optional(1 / (stepSeconds * persistence)) : std::nullopt;
  }

  bool operator==(const Spaces&) const = default;
};

}  // namespace pfqi
