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
  };
  struct Cell {
    std::string text;
    bool bold = false;
  };

  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows;
};

/// A row for each arm, then one for each baseline. In bold are the advised arm's name, and the
/// best return with those that are not separated from it.
TextTable resultTable(const Problem& problem, const Summary& summary);

/// What each policy (a row) earns at each k'. In bold are each row's best, and those that are not
/// separated from it. It has no rows until a pair has been played.
TextTable pairTable(const Results& results, const Summary& summary);

}  // namespace pfqi
