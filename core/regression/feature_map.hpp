#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/batch/batch.hpp"
#include "core/regression/feature.hpp"

namespace pfqi {

/// How a state and an action choose an output, such as a forest, and become its features: the state
/// less a typical state, as floats, followed in the joint layout by the action's controls.
class FeatureMap {
 public:
  /// Takes the origin from the batch. Throws InputError past maxFeatures.
  FeatureMap(const Batch& batch, Layout layout);
  FeatureMap(std::vector<double> origin, ActionSet actions, Layout layout);

  [[nodiscard]] const std::vector<double>& origin() const { return origin_; }
  [[nodiscard]] const ActionSet& actions() const { return actions_; }
  [[nodiscard]] bool joint() const { return joint_; }
  [[nodiscard]] std::size_t features() const { return origin_.size() + controlCount_; }
  [[nodiscard]] std::size_t outputs() const { return joint_ ? 1 : actions_.size(); }
  [[nodiscard]] std::size_t outputOf(Action action) const { return joint_ ? 0 : action; }

  void write(std::span<const double> state, Action action, std::span<float> row) const;
  void write(std::span<const double> state, Action action, std::span<FeatureKey> row) const;

 private:
  [[nodiscard]] float feature(std::span<const double> state, Action action,
                              std::size_t index) const;

  std::vector<double> origin_;
  ActionSet actions_;
  bool joint_;
  std::size_t controlCount_;
  std::vector<float> controls_;  // One action after another.
};

}  // namespace pfqi
