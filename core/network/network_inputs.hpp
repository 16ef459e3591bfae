#pragma once

#include <vector>

#include "core/network/network.hpp"
#include "core/regression/feature_map.hpp"

namespace pfqi {

/// A batch's features with mean 0 and within -1 and 1, which is what a network learns best from.
class NetworkInputs {
 public:
  NetworkInputs(const Batch& batch, Layout layout);

  /// Sets one row of `inputs` to the features of a state and an action.
  void write(StateIndex state, Action action, FloatRows& inputs, Eigen::Index row) const {
    inputs.row(row).head(states_.cols()) = states_.row(state);
    inputs.row(row).tail(controls_.cols()) = controls_.row(action);
  }

  [[nodiscard]] const FeatureMap& map() const { return map_; }
  /// An input is (the map's feature - mean) * shrink.
  [[nodiscard]] const Eigen::VectorXd& mean() const { return mean_; }
  [[nodiscard]] const Eigen::VectorXd& shrink() const { return shrink_; }
  /// For each output, whether a transition trains it.
  [[nodiscard]] const std::vector<bool>& tried() const { return tried_; }

 private:
  void normalize(FloatRows& rows, Eigen::Index firstFeature);

  FeatureMap map_;
  FloatRows states_;
  FloatRows controls_;  // By action; with no columns unless the layout is joint.
  Eigen::VectorXd mean_;
  Eigen::VectorXd shrink_;
  std::vector<bool> tried_;
};

}  // namespace pfqi
