#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/forest/tree.hpp"
#include "core/network/network.hpp"
#include "core/simulator/spaces.hpp"
#include "core/twin/excerpt.hpp"

namespace pfqi {

/// How many earlier steps are seen.
struct History {
  int changes = 0;  ///< Of the state. Without them, a sensor's noise looks like a pull to the mean.
  int actions = 0;  ///< Without them, dead time looks like no response at all.

  [[nodiscard]] int depth() const { return std::max(changes, actions); }
};

/// Turns states, their changes and actions into features with mean 0 and of about size 1.
class Encoding {
 public:
  explicit Encoding(const Excerpt& rows);
  Encoding(const nlohmann::json& stored, const Spaces& spaces);

  [[nodiscard]] Eigen::Index stateSize() const { return mean_.size(); }
  [[nodiscard]] Eigen::Index actionSize() const { return actionCodes_.cols(); }
  /// The features of a state and of so much past.
  [[nodiscard]] Eigen::Index sizeWith(History history) const {
    return (1 + history.changes) * stateSize() + history.actions * actionSize();
  }
  [[nodiscard]] int actions() const { return static_cast<int>(actionCodes_.rows()); }
  /// The root mean square of each value's change in one step, or 0 for one that never changes.
  [[nodiscard]] const Eigen::ArrayXd& usualChange() const { return usualChange_; }

  // Each writes its features, and returns the place after them.

  float* writeState(StateView state, float* features) const;
  float* writeChange(StateView from, StateView to, float* features) const;
  float* writeAction(Action action, float* features) const;
  /// Steps before the start are 0.
  float* writePast(const Trajectory& past, History history, float* features) const;

  [[nodiscard]] nlohmann::json encode() const;

 private:
  Eigen::ArrayXd mean_;
  Eigen::ArrayXd spread_;
  Eigen::ArrayXd usualChange_;
  FloatRows actionCodes_;
};

/// The first maxFeatures columns, for a forest.
FeatureColumns columnsOf(const FloatRows& rows);

/// The same of one row.
inline std::span<const float> forestRow(const Eigen::VectorXf& features) {
  return {features.data(), std::min<std::size_t>(features.size(), maxFeatures)};
}

inline Eigen::Map<const Eigen::ArrayXd> arrayOf(StateView state) {
  return {state.data(), std::ssize(state)};
}

}  // namespace pfqi
