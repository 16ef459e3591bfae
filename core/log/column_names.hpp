#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/log/roles.hpp"

// What the names that people give their columns mean.

namespace pfqi {

struct NameMeaning {
  Role role = Role::Ignore;
  /// Of several columns with one role, those of the lowest rank have it: "action" before "a".
  int rank = 0;
  /// Only if its values count up or down: "t" may be a temperature.
  bool ifMonotonic = false;
  /// What a state and its next state have in common: "0" for "s0" and "next_obs_0".
  std::string key;
};

/// Empty for a name that says nothing.
std::optional<NameMeaning> meaningOf(std::string_view name);
/// In lower case, with one space between words and before figures: "next state 0".
std::string plainName(std::string_view name);

}  // namespace pfqi
