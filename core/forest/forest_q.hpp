#pragma once

#include <optional>
#include <vector>

#include "core/forest/action_sweep.hpp"
#include "core/forest/tree.hpp"
#include "core/regression/feature_map.hpp"
#include "core/regression/q_function.hpp"

namespace pfqi {

/// Up to this many actions it is quickest to treat each one by itself.
inline constexpr int fewActions = 9;

/// Q = offset + scale * (the sum of a forest's leaf values). Rounding a sum of doubles to a float
/// hides the order of its terms, so an exported policy breaks ties as this one does.
struct ValueScale {
  double offset = 0;
  double scale = 1;

  [[nodiscard]] double operator()(double sum) const {
    return offset + scale * static_cast<float>(sum);
  }
};

using Forest = std::vector<Tree>;  ///< Empty for an action that the batch never takes.

class ForestQ final : public QFunction {
 public:
  ForestQ(FeatureMap map, std::vector<Forest> forests, ValueScale scale);
  ForestQ(const ForestQ&) = delete;
  ForestQ& operator=(const ForestQ&) = delete;

  [[nodiscard]] std::vector<double> values(std::span<const double> state) const override;
  [[nodiscard]] std::vector<std::uint8_t> encode() const override;

  [[nodiscard]] const FeatureMap& map() const { return map_; }
  [[nodiscard]] const std::vector<Forest>& forests() const { return forests_; }
  [[nodiscard]] ValueScale scale() const { return scale_; }

 private:
  FeatureMap map_;
  std::vector<Forest> forests_;
  ValueScale scale_;
  std::optional<ActionSweep> sweep_;
};

/// The inverse of ForestQ::encode(). Throws InputError if the bytes are not such a function of
/// these states and actions.
std::shared_ptr<const ForestQ> decodeForestQ(std::span<const std::uint8_t> bytes,
                                             std::size_t stateSize, const ActionSet& actions);

}  // namespace pfqi
