#pragma once

#include <cstddef>
#include <span>

#include "core/forest/tree.hpp"

namespace pfqi {

/// Some trees, and the row that goes down them.
struct ForestQuery {
  std::span<const Tree> trees;
  const FeatureKey* row;
};

/// The value of each tree's leaf, one query after another. They last until the thread's next call.
std::span<const float> findLeafValues(std::span<const ForestQuery> queries);

}  // namespace pfqi
