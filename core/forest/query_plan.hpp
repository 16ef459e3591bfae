#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/base/run_control.hpp"
#include "core/batch/batch.hpp"
#include "core/forest/query_rows.hpp"
#include "core/regression/feature_map.hpp"
#include "core/regression/regressor.hpp"

namespace pfqi {

/// A position among the (state, action) pairs of all forests.
using Slot = std::uint32_t;

/// The pairs that one forest is ever asked about, in an order that makes each query a prefix: its
/// training rows, then those that Query::Held adds, then those that Query::Best adds.
struct ForestPlan {
  explicit ForestPlan(std::size_t features) : columns(features), extras(features) {}

  FeatureColumns columns;  ///< The training rows.
  QueryRows extras;        ///< The other pairs.
  std::size_t heldEnd = 0;
  std::size_t bestEnd = 0;
  Slot firstSlot = 0;

  [[nodiscard]] std::size_t trainingRows() const { return columns.front().size(); }
  [[nodiscard]] std::size_t end(Query query) const {
    return query == Query::Taken ? trainingRows() : query == Query::Held ? heldEnd : bestEnd;
  }
};

/// Every pair that PFQI asks about a batch, each listed once. Most of them are training rows, since
/// s' is usually the next transition's s, and growing a tree already finds their leaves.
struct QueryPlan {
  QueryPlan(const Batch& batch, const FeatureMap& map, const RunControl& control);

  std::vector<ForestPlan> forests;
  std::size_t slots = 0;

  std::vector<std::uint32_t> order;  ///< Of the transitions, in which neighbours have like s'.
  std::vector<Slot> taken;           ///< By transition.
  std::vector<Slot> held;
  /// By transition, then by action that has a forest. Empty with more than a few actions, where
  /// the table would cost more than it saves.
  std::vector<Slot> best;
  /// In place of that table if each action has a forest: every s', in `order`.
  QueryRows successors;
};

}  // namespace pfqi
