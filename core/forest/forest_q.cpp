#include "core/forest/forest_q.hpp"

#include <array>
#include <limits>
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

  std::vector<double> values(map_.actions().size(), -std::numeric_limits<double>::infinity());
  std::array<FeatureKey, maxFeatures> row;
  for (Action action = 0; action < map_.actions().size(); ++action) {
    const Forest& forest = forests_[map_.outputOf(action)];
    if (forest.empty()) {
      continue;
    }
    map_.write(state, action, std::span(row).first(map_.features()));
    values[action] = scale_(sumOfTrees(forest, row.data()));
  }
  return values;
}

}  // namespace pfqi
