#pragma once

#include <string>
#include <vector>

#include "core/results/figure.hpp"
#include "core/results/result_table.hpp"
#include "core/shrink/shrink.hpp"

namespace pfqi {

/// What the exported C takes on an 8-bit AVR, as its tables and a generous figure for its code.
std::size_t flashBytes(const RuleTree& tree, std::size_t stateSize);

/// One for each leaf, the most used first: "if room < 20.8 and radiator < 47: heat".
struct RuleText {
  std::string text;
  double usage = 0;  ///< The share of the steps in which it decides.
};
std::vector<RuleText> rulesOf(const Spaces& spaces, const SmallController& small);

/// What this size earns beside its teacher. It holds none of the user's text.
std::string evidenceText(const Spaces& spaces, const Shrinking& shrinking, std::size_t size);

/// Which size is advised, or that none is good enough.
std::string shrinkHeadline(const Shrinking& shrinking);
/// Whether one of the sizes is advised, and if not, why. Empty, or else it ends in a space.
std::string standingText(const Shrinking& shrinking, std::size_t size);

/// A row for each size, with the advised one in bold.
TextTable sizeTable(const Shrinking& shrinking);

Figure sizeFigure(const Shrinking& shrinking);

}  // namespace pfqi
