#pragma once

#include <vector>

#include "core/batch/batch.hpp"
#include "core/regression/q_function.hpp"

// A plain regression, posed as a batch with one action.

namespace pfqi {

using Rows = std::vector<std::vector<double>>;

inline Batch batchOfRows(const Rows& rows) {
  Batch batch;
  batch.actions = ActionSet::named({"only"});
  batch.stateSize = rows.front().size();
  for (const auto& row : rows) {
    const StateIndex state = batch.addState(row);
    batch.transitions.push_back({.state = state, .next = state, .terminal = true});
  }
  return batch;
}

inline std::vector<double> predict(const QFunction& q, const Rows& queries) {
  std::vector<double> predicted(queries.size());
  std::ranges::transform(queries, predicted.begin(),
                         [&](const auto& query) { return q.values(query).front(); });
  return predicted;
}

}  // namespace pfqi
