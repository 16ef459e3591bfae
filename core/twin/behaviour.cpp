#include "core/twin/behaviour.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "core/base/parallel.hpp"
#include "core/base/statistics.hpp"
#include "core/batch/coarsen.hpp"
#include "core/batch/diagnose.hpp"
#include "core/batch/profile.hpp"
#include "core/twin/controller_copy.hpp"
#include "core/twin/streams.hpp"

namespace pfqi {
namespace {

constexpr std::size_t mostRows = 24'000;

/// Minus the logarithm of each chance, in nats.
std::vector<double> lossesOf(std::vector<double> chances, int actions) {
  constexpr double floor = 0.02;  // So that no single row decides the loss.
  for (double& chance : chances) {
    chance = -std::log((1 - floor) * chance + floor / actions);
  }
  return chances;
}

/// The held-out chance of each row's action, given the state and the last step.
std::vector<double> chancesGivenState(const Excerpt& rows, const RunControl& control) {
  const Encoding encoding(rows);
  std::vector<double> chances(rows.size());
  parallelFor(Excerpt::folds, [&](std::size_t fold) {
    const auto heldOut = [&](std::size_t row) { return std::cmp_equal(rows.foldOf(row), fold); };
    const ControllerCopy copy(encoding, rows, rowsWhere(rows, std::not_fn(heldOut)),
                              ControllerCopy::Manner::Drawn, streamOf(0, TwinPart::Survey, fold),
                              control);
    for (const std::size_t row : rowsWhere(rows, heldOut)) {
      chances[row] = copy.chances(rows.pastOf(row, 1))[rows[row].action];
    }
  });
  return chances;
}

/// Given the last action alone, which is kept or else drawn anew. That is how people explore.
std::vector<double> chancesWithoutState(const Excerpt& rows) {
  const int actions = rows.batch().actions.size();
  std::vector<double> taken(actions);
  std::vector<double> followed(actions);
  std::vector<double> kept(actions);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    taken[rows[row].action] += 1 / static_cast<double>(rows.size());
    for (const Action last : rows.pastOf(row, 1).actions) {
      ++followed[last];
      kept[last] += last == rows[row].action ? 1 : 0;
    }
  }
  std::vector<double> chances;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Action action = rows[row].action;
    double chance = taken[action];
    for (const Action last : rows.pastOf(row, 1).actions) {
      const double keeping = kept[last] / followed[last];
      chance = last == action ? keeping : (1 - keeping) * taken[action] / (1 - taken[last]);
    }
    chances.push_back(chance);
  }
  return chances;
}

/// Whether a part of the informed chances improves the blind ones, beyond doubt. The whole of them
/// would bring the trees' own noise, which hides a controller under a strong dither.
bool stateMatters(std::vector<double> informed, const std::vector<double>& blind, int actions) {
  std::ranges::transform(informed, blind, informed.begin(),
                         [](double own, double other) { return std::lerp(other, own, 0.3); });
  const Estimate gain = estimateLead(lossesOf(blind, actions), lossesOf(informed, actions));
  constexpr int logsForEachMistake = 1000;
  return isClearlyAbove(gain, 0.002, logsForEachMistake);
}

}  // namespace

Behaviour surveyBehaviour(const Batch& batch, const RunControl& control) {
  Behaviour behaviour{.formsTrajectories = formsTrajectories(batch),
                      .typicalHold = typicalHold(batch)};
  if (batch.transitions.size() < Excerpt::folds) {
    return behaviour;
  }
  behaviour.span = behaviour.formsTrajectories ? suitableSpan(batch) : 1;

  const Batch coarse = behaviour.span > 1 ? coarsen(batch, behaviour.span, 1) : Batch();
  const Excerpt rows(behaviour.span > 1 ? coarse : batch, mostRows,
                     RandomStream(streamOf(0, TwinPart::Folds)));
  const int actions = batch.actions.size();
  const std::vector<double> informed = chancesGivenState(rows, control);
  const std::vector<double> blind = chancesWithoutState(rows);
  const double informedLoss = estimateMean(lossesOf(informed, actions)).mean;
  const double blindLoss = estimateMean(lossesOf(blind, actions)).mean;
  const auto surprises =
      std::ranges::count_if(informed, [&](double chance) { return chance < 0.2 / actions; });
  // In the trials, controllers alone surprised in under 0.1% of rows, and in over 1.3% with a tenth
  // of their actions random. With still more of those, no action surprises but the loss is high.
  const bool explores =
      static_cast<double>(surprises) >= 0.009 * static_cast<double>(rows.size()) ||
      informedLoss > 0.35;
  const bool hardlyChanges = blindLoss < 0.05;
  // A controller with a wide dead band seldom heeds the state, yet it is far from random.
  const bool favoursOne =
      4 * std::ranges::max(countsOf(batch).byAction) > 3 * batch.transitions.size();
  if (informedLoss < 0.9 * blindLoss || hardlyChanges || favoursOne ||
      stateMatters(informed, blind, actions)) {
    behaviour.kind = explores ? Behaviour::Kind::Exploring : Behaviour::Kind::Fixed;
  }
  return behaviour;
}

std::string behaviourText(const Behaviour& behaviour) {
  if (!behaviour.formsTrajectories) {
    return "The rows are not trajectories, so this log cannot prove any advice.";
  }
  switch (behaviour.kind) {
    case Behaviour::Kind::Random:
      return "The actions look random, so with enough rows the policies can learn from the log "
             "itself.";
    case Behaviour::Kind::Exploring:
      return "The actions come from a controller, with random ones among them. That can give an "
             "answer.";
    case Behaviour::Kind::Fixed:
      break;
  }
  return "The actions come from a controller that does not explore, so this log cannot prove any "
         "advice. The verdict will say what to record next.";
}

}  // namespace pfqi
