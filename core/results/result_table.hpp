#pragma once

#include <string>
#include <vector>

#include "core/problem/problem.hpp"
#include "core/results/summary.hpp"

namespace pfqi {

/// A table as text, which the window, the command line and the exports each set in their own way.
struct TextTable {
  struct Column {
    std::string title;
    std::string help;
    bool dispensable = false;  ///< A narrow view may leave it out, as it is shown elsewhere too.
  };
  struct Cell {
    std::string text;
    bool bold = false;
  };

  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows;
};

inline constexpr std::string_view twinReturnHelp =
    "What the policy earns in the twin, a simulator learned from the log: the mean discounted "
    "return, "
    "with each action held for k steps. The real plant may differ.";

/// A row for each arm, then one for each baseline. In bold are the advised arm's name, and the
/// best return with those that are not separated from it.
TextTable resultTable(const Problem& problem, const Summary& summary);

/// What each policy (a row) earns at each k'. In bold are each row's best, and those that are not
/// separated from it. It has no rows until a pair has been played.
TextTable pairTable(const Results& results, const Summary& summary);

struct Figure;

/// A discrete figure's numbers, with a row for each curve.
TextTable figureTable(const Figure& figure);

}  // namespace pfqi
