#include "core/batch/word_effects.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include <Eigen/Cholesky>

namespace pfqi {
namespace {

constexpr int fewWords = 64;
constexpr std::size_t mostRows = 100'000;
/// Of some value's variance, beyond what chance would.
constexpr double leastExplained = 0.25;

/// To a mean of 0 and a variance of 1, or to 0 if they are constant.
void standardize(Eigen::MatrixXd& columns) {
  columns.rowwise() -= columns.row(0).eval();
  columns.rowwise() -= columns.colwise().mean().eval();
  for (auto column : columns.colwise()) {
    column.stableNormalize();
  }
  columns *= std::sqrt(static_cast<double>(columns.rows()));
}

/// As a k-d tree holds them, which halves them by the effect in which they differ most.
void arrange(std::span<Action> actions, const Eigen::MatrixXd& effects) {
  if (actions.size() < 2) {
    return;
  }
  const Eigen::MatrixXd own = effects(std::vector(actions.begin(), actions.end()), Eigen::all);
  // Among near neighbours only noise differs, and the strongest effect is still the best guide.
  const Eigen::ArrayXd spread = (own.rowwise() - own.colwise().mean()).colwise().norm();
  const Eigen::ArrayXd strength = effects.colwise().norm();
  Eigen::Index widest = 0;
  (spread * strength).maxCoeff(&widest);
  std::ranges::stable_sort(actions, {}, [&](Action action) { return effects(action, widest); });
  arrange(actions.first(actions.size() / 2), effects);
  arrange(actions.subspan(actions.size() / 2), effects);
}

}  // namespace

std::optional<Eigen::MatrixXd> effectsOfWords(const Batch& batch) {
  const int words = batch.actions.size();
  if (batch.actions.numeric() || words <= fewWords) {
    return std::nullopt;
  }
  const auto size = static_cast<Eigen::Index>(batch.stateSize);
  std::vector<Action> actions(std::min(batch.transitions.size(), mostRows));
  Eigen::MatrixXd states(actions.size(), size);
  Eigen::MatrixXd outcomes(actions.size(), size + 1);
  for (Eigen::Index row = 0; row < states.rows(); ++row) {
    const Transition& step = batch.transitions[row * batch.transitions.size() / actions.size()];
    actions[row] = step.action;
    states.row(row) = Eigen::RowVectorXd::Map(batch.state(step.state).data(), size);
    outcomes.row(row) << Eigen::RowVectorXd::Map(batch.state(step.next).data(), size) -
                             states.row(row),
        step.reward;
  }
  const auto meansOf = [&](const Eigen::MatrixXd& values) -> Eigen::MatrixXd {
    Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(words, values.cols());
    Eigen::ArrayXd counts = Eigen::ArrayXd::Zero(words);
    for (Eigen::Index row = 0; row < values.rows(); ++row) {
      sums.row(actions[row]) += values.row(row);
      ++counts[actions[row]];
    }
    return sums.array().colwise() / counts.max(1);
  };

  // The state's part is fitted within each action, or a controller's choices would hide in it.
  standardize(states);
  const Eigen::MatrixXd within = states - meansOf(states)(actions, Eigen::all);
  const Eigen::MatrixXd gram = within.transpose() * within + Eigen::MatrixXd::Identity(size, size);
  outcomes -= states * gram.ldlt().solve(within.transpose() * outcomes);
  standardize(outcomes);
  Eigen::MatrixXd effects = meansOf(outcomes);
  const double explained = effects(actions, Eigen::all).colwise().squaredNorm().maxCoeff();
  if (explained - words < leastExplained * static_cast<double>(actions.size())) {
    return std::nullopt;
  }
  return effects;
}

bool orderWordsByEffect(Batch& batch) {
  const std::optional<Eigen::MatrixXd> effects = effectsOfWords(batch);
  if (!effects) {
    return false;
  }
  std::vector<Action> order(batch.actions.size());
  std::iota(order.begin(), order.end(), 0);
  arrange(order, *effects);
  std::vector<std::string> labels;
  std::vector<Action> renumbered(order.size());
  for (const Action action : order) {
    renumbered[action] = static_cast<Action>(labels.size());
    labels.push_back(batch.actions.fullLabel(action));
  }
  for (Transition& transition : batch.transitions) {
    transition.action = renumbered[transition.action];
  }
  batch.actions = ActionSet::named(std::move(labels));
  return true;
}

}  // namespace pfqi
