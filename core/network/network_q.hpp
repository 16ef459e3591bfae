#pragma once

#include <array>
#include <memory>
#include <vector>

#include "core/regression/feature_map.hpp"
#include "core/regression/q_function.hpp"

namespace pfqi {

/// out = in x weights + bias
struct Layer {
  std::vector<double> weights;  ///< A row for each input.
  std::vector<double> bias;

  [[nodiscard]] std::size_t inputs() const { return weights.size() / bias.size(); }
};

/// A trained network, with the scales of its inputs and outputs worked into its layers. It computes
/// in doubles, so that an exported copy chooses the same actions.
class NetworkQ final : public QFunction {
 public:
  /// All but the last are rectified.
  using Layers = std::array<Layer, 3>;

  /// `tried` says for each output whether the batch has trained it.
  NetworkQ(FeatureMap map, Layers layers, std::vector<bool> tried);

  [[nodiscard]] std::vector<double> values(StateView state) const override;
  [[nodiscard]] std::vector<std::uint8_t> encode() const override;

  [[nodiscard]] const FeatureMap& map() const { return map_; }
  [[nodiscard]] const Layers& layers() const { return layers_; }
  [[nodiscard]] const std::vector<bool>& tried() const { return tried_; }

 private:
  FeatureMap map_;
  Layers layers_;
  std::vector<bool> tried_;
};

/// The inverse of NetworkQ::encode(). Throws InputError if the bytes are not such a function of
/// these states and actions.
std::shared_ptr<const NetworkQ> decodeNetworkQ(std::span<const std::uint8_t> bytes,
                                               std::size_t stateSize, const ActionSet& actions);

}  // namespace pfqi
