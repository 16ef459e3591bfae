#include "core/twin/controller_copy.hpp"

#include <algorithm>
#include <numeric>

#include <nlohmann/json.hpp>

#include "core/regression/q_function.hpp"

namespace pfqi {

ControllerCopy::ControllerCopy(Encoding encoding, const Excerpt& excerpt,
                               std::span<const std::size_t> rows, Manner manner, StreamKey stream,
                               const RunControl& control)
    : encoding_(std::move(encoding)), manner_(manner) {
  const PlainGrowth growth{20, 5, stream};
  FloatRows features(rows.size(), featureCount());
  std::vector<SampleForest::Item> actions;
  for (const std::size_t row : rows) {
    features.row(std::ssize(actions)) = featuresOf(excerpt.pastOf(row, 1));
    actions.push_back(excerpt[row].action);
  }
  // Each tree sets the actions along a line at random, which makes a number of a class.
  RandomStream random({stream.seed, 1, stream.arm, stream.purpose, stream.index});
  FloatRows places(growth.trees, encoding_.actions());
  for (float& place : places.reshaped()) {
    place = static_cast<float>(random.uniform(-1, 1));
  }
  forest_ = SampleForest(
      columnsOf(features), actions,
      [&](int tree, SampleForest::Item action) { return places(tree, action); }, growth, control);
}

ControllerCopy::ControllerCopy(const nlohmann::json& stored, const Spaces& spaces)
    : encoding_(stored.at("encoding"), spaces),
      manner_(stored.at("manner")),
      forest_(stored.at("forest"), featureCount(), spaces.actions.size()) {}

std::vector<double> ControllerCopy::chances(const Trajectory& past) const {
  return forest_.chances(forestRow(featuresOf(past)), encoding_.actions());
}

Action ControllerCopy::choose(const Trajectory& past, RandomStream& chance) const {
  if (manner_ == Manner::Drawn) {
    return static_cast<Action>(forest_.draw(forestRow(featuresOf(past)), chance));
  }
  std::vector<double> shares = chances(past);
  if (manner_ != Manner::Median) {
    return greedyAction(shares);
  }
  std::partial_sum(shares.begin(), shares.end(), shares.begin());
  return static_cast<Action>(std::ranges::lower_bound(shares, 0.5) - shares.begin());
}

nlohmann::json ControllerCopy::encode() const {
  return {{"encoding", encoding_.encode()}, {"manner", manner_}, {"forest", forest_.encode()}};
}

Eigen::VectorXf ControllerCopy::featuresOf(const Trajectory& past) const {
  Eigen::VectorXf features(featureCount());
  encoding_.writePast(past, history(), encoding_.writeState(past.state(), features.data()));
  return features;
}

Policy policyOf(std::shared_ptr<const ControllerCopy> copy) {
  const auto begin = [copy = std::move(copy)](RandomStream chance) {
    return [copy, chance, past = Trajectory(), last = Action()](StateView state) mutable {
      if (past.states.empty()) {
        past = Trajectory(state);
      } else {
        past.append(last, state);
      }
      return last = copy->choose(past, chance);
    };
  };
  return {.begin = begin, .keptToData = true};
}

}  // namespace pfqi
