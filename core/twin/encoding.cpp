#include "core/twin/encoding.hpp"

#include <cmath>
#include <utility>

#include "core/batch/word_effects.hpp"
#include "core/twin/stored.hpp"

namespace pfqi {
namespace {

/// Up to this many actions each get a feature. More do, if they have no numbers to go by.
constexpr int mostFlaggedActions = 9;

/// A jump, such as a setpoint's, is cut short, or it would swamp the rest.
float scaled(double value, double size) {
  constexpr double largest = 10;
  return size > 0 ? static_cast<float>(std::clamp(value / size, -largest, largest)) : 0;
}

Eigen::MatrixXd rawCodesOf(const Batch& batch) {
  if (std::optional<Eigen::MatrixXd> effects = effectsOfWords(batch)) {
    return std::move(*effects);
  }
  const ActionSet& actions = batch.actions;
  if (actions.size() <= mostFlaggedActions || !actions.numeric()) {
    return Eigen::MatrixXd::Identity(actions.size(), actions.size());
  }
  Eigen::MatrixXd codes(actions.size(), actions.levels().size());
  for (Action action = 0; action < actions.size(); ++action) {
    codes.row(action) = arrayOf(actions.controls(action));
  }
  return codes;
}

}  // namespace

Encoding::Encoding(const Excerpt& rows) {
  const Batch& batch = rows.batch();
  const Eigen::MatrixXd codes = rawCodesOf(batch);
  Eigen::ArrayXXd states(batch.stateSize, rows.size());
  Eigen::ArrayXXd changes(batch.stateSize, rows.size());
  Eigen::RowVectorXd meanCode = Eigen::RowVectorXd::Zero(codes.cols());
  for (Eigen::Index row = 0; row < states.cols(); ++row) {
    states.col(row) = arrayOf(batch.state(rows[row].state));
    changes.col(row) = arrayOf(batch.state(rows[row].next)) - states.col(row);
    meanCode += codes.row(rows[row].action) / static_cast<double>(rows.size());
  }
  const double root = std::sqrt(static_cast<double>(rows.size()));
  mean_ = states.rowwise().mean();
  const auto varies = (states.rowwise().maxCoeff() > states.rowwise().minCoeff()).eval();
  states.colwise() -= mean_;
  // A rare flag would otherwise be a huge input.
  spread_ = varies.select((states.matrix().rowwise().stableNorm().array() / root)
                              .max(states.abs().rowwise().maxCoeff() / 6),
                          0);
  usualChange_ = changes.matrix().rowwise().stableNorm() / root;
  const Eigen::ArrayXXd centred = codes.rowwise() - meanCode;
  const auto sizes =
      centred.abs().colwise().maxCoeff().max(std::numeric_limits<double>::min()).eval();
  actionCodes_ = (centred.rowwise() / sizes).cast<float>();
}

Encoding::Encoding(const nlohmann::json& stored, const Spaces& spaces) {
  const auto size = std::ssize(spaces.stateNames);
  mean_ = decodeNumbers<Eigen::ArrayXd>(stored.at("mean"), 1, size);
  spread_ = decodeNumbers<Eigen::ArrayXd>(stored.at("spread"), 1, size);
  usualChange_ = decodeNumbers<Eigen::ArrayXd>(stored.at("usualChange"), 1, size);
  const int actionSize = stored.at("actionSize");
  requireOfPolicy(actionSize > 0);
  actionCodes_ =
      decodeNumbers<FloatRows>(stored.at("actionCodes"), actionSize, spaces.actions.size());
}

float* Encoding::writeState(StateView state, float* features) const {
  for (Eigen::Index value = 0; value < stateSize(); ++value) {
    *features++ = scaled(state[value] - mean_[value], spread_[value]);
  }
  return features;
}

float* Encoding::writeChange(StateView from, StateView to, float* features) const {
  for (Eigen::Index value = 0; value < stateSize(); ++value) {
    *features++ = scaled(to[value] - from[value], usualChange_[value]);
  }
  return features;
}

float* Encoding::writeAction(Action action, float* features) const {
  return std::copy_n(actionCodes_.row(action).data(), actionSize(), features);
}

float* Encoding::writePast(const Trajectory& past, History history, float* features) const {
  const auto steps = static_cast<int>(past.actions.size());
  for (int lag = 0; lag < history.actions; ++lag) {
    features = lag < steps ? writeAction(past.actions[steps - 1 - lag], features)
                           : std::fill_n(features, actionSize(), 0.0F);
  }
  for (int lag = 0; lag < history.changes; ++lag) {
    features = lag < steps ? writeChange(past.state(lag + 1), past.state(lag), features)
                           : std::fill_n(features, stateSize(), 0.0F);
  }
  return features;
}

nlohmann::json Encoding::encode() const {
  return {{"mean", encodeNumbers(mean_)},
          {"spread", encodeNumbers(spread_)},
          {"usualChange", encodeNumbers(usualChange_)},
          {"actionSize", actionSize()},
          {"actionCodes", encodeNumbers(actionCodes_)}};
}

FeatureColumns columnsOf(const FloatRows& rows) {
  FeatureColumns columns(std::min<std::size_t>(rows.cols(), maxFeatures));
  for (Eigen::Index column = 0; column < std::ssize(columns); ++column) {
    columns[column].assign(rows.col(column).begin(), rows.col(column).end());
  }
  return columns;
}

}  // namespace pfqi
