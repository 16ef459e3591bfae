#pragma once

#include <string>

#include "core/problem/problem.hpp"
#include "core/results/summary.hpp"

namespace pfqi {

// The wording that the window, the command line and the exports share.

struct AdviceText {
  std::string headline;  ///< What to do: "Adopt: act at 25 Hz, every 2 steps."
  std::string evidence;  ///< Why, in a few sentences.
  std::string aside;     ///< One sentence on the paper's own answer. It may be empty.

  [[nodiscard]] std::string whole() const;
};

/// Requires advice.
AdviceText adviceText(const Problem& problem, const Results& results, const Summary& summary);

/// "the policy learned at k = 16, run at k' = 2 (25 Hz)"
std::string choiceText(const Problem& problem, Choice choice);

/// "the uniform policy", or a rule's name in quotes.
std::string mention(const Baseline& baseline);

/// A sentence on the selection loss, which must exist.
std::string selectionLossText(const Summary& summary);

}  // namespace pfqi
