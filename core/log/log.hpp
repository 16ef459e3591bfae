#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/batch/batch.hpp"

namespace pfqi {

inline constexpr std::size_t maxStateSize = 256;
inline constexpr std::size_t maxActions = 1024;
/// In size. No sum of such rewards can overflow.
inline constexpr double maxReward = 1e100;
/// A joint forest is swept over a whole grid, whichever of its cells are actions.
inline constexpr double largestGrid = 16'384;

/// A user's transitions.
struct Log {
  Batch batch;
  std::vector<std::string> stateNames;
  /// How the file was understood, and every row that gave no transition, in sentences.
  std::vector<std::string> readings;
  double stepSeconds = 0;  ///< As its times tell, or 0. A result keeps it in its experiment.
};

/// Takes out the actions that were hardly ever tried, with their transitions. One
/// mistyped cell would otherwise have a value that nothing contradicts, and take over a policy.
void dropRareActions(Log& log);

/// Why it may not support a good answer.
std::vector<std::string> warningsOf(const Log& log);
/// All that was understood of the file, in lines.
std::string summaryText(const Log& log);

}  // namespace pfqi
