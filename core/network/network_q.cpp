#include "core/network/network_q.hpp"

#include <limits>
#include <utility>

#include <Eigen/Core>

#include "core/network/layer_product.hpp"
#include "core/regression/policy_codec.hpp"

namespace pfqi {

NetworkQ::NetworkQ(FeatureMap map, Layers layers, std::vector<bool> tried)
    : map_(std::move(map)), layers_(std::move(layers)), tried_(std::move(tried)) {}

std::vector<double> NetworkQ::values(StateView state) const {
  const int actions = map_.actions().size();
  Eigen::MatrixXf features(map_.features(), map_.joint() ? actions : 1);
  for (Action action = 0; action < features.cols(); ++action) {
    map_.write(state, action, std::span(features.col(action).data(), map_.features()));
  }
  Eigen::MatrixXd signal = features.cast<double>();
  for (const Layer& layer : layers_) {
    const Eigen::Map<const Eigen::VectorXd> bias(layer.bias.data(), std::ssize(layer.bias));
    const Eigen::Map<const Eigen::MatrixXd> weights(layer.weights.data(), bias.size(),
                                                    signal.rows());
    signal = ((weights * signal).colwise() + bias).eval();
    if (&layer != &layers_.back()) {
      signal = signal.cwiseMax(0.0);
    }
  }
  std::vector<double> q(actions);
  for (Action action = 0; action < actions; ++action) {
    q[action] =
        tried_[map_.outputOf(action)] ? signal(action) : -std::numeric_limits<double>::infinity();
  }
  return q;
}

std::vector<std::uint8_t> NetworkQ::encode() const {
  nlohmann::json layers;
  for (const Layer& layer : layers_) {
    layers.push_back({{"weights", layer.weights}, {"bias", layer.bias}});
  }
  return nlohmann::json::to_cbor({{"regressor", "mlp"},
                                  {"joint", map_.joint()},
                                  {"origin", map_.origin()},
                                  {"tried", tried_},
                                  {"layers", std::move(layers)}});
}

std::shared_ptr<const NetworkQ> decodeNetworkQ(std::span<const std::uint8_t> bytes,
                                               std::size_t stateSize, const ActionSet& actions) {
  return decodingPolicy(bytes, [&](const nlohmann::json& json) {
    FeatureMap map(finiteNumbers(json.at("origin"), stateSize), actions,
                   json.at("joint").get<bool>() ? Layout::Joint : Layout::PerAction);
    const std::array widths{map.features(), hiddenUnits, hiddenUnits, map.outputs()};
    NetworkQ::Layers layers;
    for (std::size_t index = 0; index < layers.size(); ++index) {
      const nlohmann::json& layer = json.at("layers").at(index);
      layers[index].weights = finiteNumbers(layer.at("weights"), widths[index] * widths[index + 1]);
      layers[index].bias = finiteNumbers(layer.at("bias"), widths[index + 1]);
    }
    auto tried = json.at("tried").get<std::vector<bool>>();
    requireOfPolicy(tried.size() == map.outputs());
    return std::make_shared<const NetworkQ>(std::move(map), std::move(layers), std::move(tried));
  });
}

}  // namespace pfqi
