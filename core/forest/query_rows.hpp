#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/forest/tree.hpp"

namespace pfqi {

/// Rows whose leaves are wanted in tree after tree, as a crown reads them and as a walk does.
struct QueryRows {
  explicit QueryRows(std::size_t features) : columns(features) {}

  void add(std::span<const float> row) {
    for (std::size_t feature = 0; feature < row.size(); ++feature) {
      columns[feature].push_back(row[feature]);
      keys.push_back(toKey(row[feature]));
    }
  }

  FeatureColumns columns;
  std::vector<FeatureKey> keys;  ///< Row by row.
};

}  // namespace pfqi
