#include "core/regression/feature_map.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/regression/typical_value.hpp"

namespace pfqi {
namespace {

std::vector<double> typicalState(const Batch& batch) {
  std::vector<double> state(batch.stateSize);
  for (std::size_t index = 0; index < state.size(); ++index) {
    state[index] = typicalValue(batch.stateCount(), [&](std::size_t row) {
      return batch.state(static_cast<StateIndex>(row))[index];
    });
  }
  return state;
}

}  // namespace

FeatureMap::FeatureMap(const Batch& batch, Layout layout)
    : FeatureMap(typicalState(batch), batch.actions, layout) {}

FeatureMap::FeatureMap(std::vector<double> origin, ActionSet actions, Layout layout)
    : origin_(std::move(origin)),
      actions_(std::move(actions)),
      joint_(layout == Layout::Joint),
      controlCount_(joint_ ? actions_.levels().size() : 0) {
  if (features() > maxFeatures) {
    throw InputError(
        fmt::format("A regressor takes at most {} features, and this one would have {}.",
                    maxFeatures, features()));
  }
  for (Action action = 0; joint_ && action < actions_.size(); ++action) {
    for (const double control : actions_.controls(action)) {
      controls_.push_back(static_cast<float>(control));
    }
  }
}

float FeatureMap::feature(std::span<const double> state, Action action, std::size_t index) const {
  if (index >= origin_.size()) {
    return controls_[action * controlCount_ + index - origin_.size()];
  }
  constexpr double limit = featureLimit;
  // In this order, a NaN becomes the lower limit too.
  return static_cast<float>(std::min(limit, std::max(-limit, state[index] - origin_[index])));
}

void FeatureMap::write(std::span<const double> state, Action action, std::span<float> row) const {
  for (std::size_t index = 0; index < row.size(); ++index) {
    row[index] = feature(state, action, index);
  }
}

void FeatureMap::write(std::span<const double> state, Action action,
                       std::span<FeatureKey> row) const {
  for (std::size_t index = 0; index < row.size(); ++index) {
    row[index] = toKey(feature(state, action, index));
  }
}

}  // namespace pfqi
