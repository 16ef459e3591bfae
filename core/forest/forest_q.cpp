#include "core/forest/forest_q.hpp"

#include <array>
#include <limits>
#include <numeric>
#include <utility>

#include "core/forest/descend.hpp"

namespace pfqi {

ForestQ::ForestQ(FeatureMap map, std::vector<Forest> forests, ValueScale scale)
    : map_(std::move(map)), forests_(std::move(forests)), scale_(scale) {
  if (map_.joint() && map_.actions().size() > fewActions) {
    sweep_.emplace(map_, forests_.front());
  }
}

std::vector<double> ForestQ::values(std::span<const double> state) const {
  if (sweep_) {
    std::vector<double> sums = sweep_->sums(state);
    std::ranges::transform(sums, sums.begin(), scale_);
    return sums;
  }

  // Only in a joint forest do the actions' rows differ.
  const std::size_t width = map_.features();
  std::array<FeatureKey, fewActions * maxFeatures> rows;
  std::vector<ForestQuery> queries(map_.actions().size());
  for (Action action = 0; action < map_.actions().size(); ++action) {
    const std::span row(&rows[map_.joint() ? action * width : 0], width);
    if (action == 0 || map_.joint()) {
      map_.write(state, action, row);
    }
    queries[action] = {forests_[map_.outputOf(action)], row.data()};
  }

  std::vector<double> values(queries.size(), -std::numeric_limits<double>::infinity());
  std::span<const float> leaves = findLeafValues(queries);
  for (std::size_t action = 0; action < queries.size(); ++action) {
    if (const std::size_t trees = queries[action].trees.size(); trees > 0) {
      values[action] = scale_(std::accumulate(leaves.data(), leaves.data() + trees, 0.0));
      leaves = leaves.subspan(trees);
    }
  }
  return values;
}

}  // namespace pfqi
