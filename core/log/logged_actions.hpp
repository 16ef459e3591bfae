#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/log/sheet.hpp"
#include "core/simulator/action_set.hpp"

namespace pfqi {

struct CodedActions {
  ActionSet set;
  std::vector<Action> byRow;
  std::optional<Obstacle> obstacle;  ///< If they are too many to learn from, or too few.
};

/// Makes a set of the actions in these rows, in order of their numbers or words.
CodedActions codeActions(Sheet& sheet, std::span<const RowIndex> rows);

/// The levels of each control from "3" or "3,5"; none from "none". Throws InputError.
std::vector<int> readActionBins(std::string_view text);

/// The ascending values of each control from "0,50,100" or "0,1; -5,0,5"; none from "none".
/// Throws InputError.
std::vector<std::vector<double>> readActionLevels(std::string_view text);

/// The task's action for each logged one: by label, by controls or by number from 0.
/// Throws InputError.
std::vector<Action> matchActions(const ActionSet& logged, const ActionSet& actions,
                                 std::string_view task);

}  // namespace pfqi
