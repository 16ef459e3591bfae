#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/results/summary.hpp"

namespace pfqi {

/// The results as text: a row for each arm, then one for each baseline.
struct ResultTable {
  using Row = std::vector<std::string>;

  ResultTable(const Results& results, const Summary& summary, const Task& task);

  Row headings;
  std::vector<Row> rows;
  std::optional<std::size_t> recommendedRow;
};

}  // namespace pfqi
