#include "core/twin/behaviour.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "core/base/parallel.hpp"
#include "core/batch/coarsen.hpp"
#include "core/batch/diagnose.hpp"
#include "core/twin/controller_copy.hpp"
#include "core/twin/streams.hpp"

namespace pfqi {
namespace {

constexpr std::size_t mostRows = 24'000;

/// Held-out figures for predicting each action.
struct Surprise {
  double logLoss = 0;  ///< In nats a row.
  double share = 0;    ///< Of the rows with under a fifth of an even chance.

  void add(double chance, int actions, std::size_t rows) {
    constexpr double floor = 0.02;  // So that no single row decides the loss.
    logLoss -= std::log((1 - floor) * chance + floor / actions) / static_cast<double>(rows);
    share += chance < 0.2 / actions ? 1 / static_cast<double>(rows) : 0;
  }
};

/// From the state and the last step.
Surprise surpriseGivenState(const Excerpt& rows, const RunControl& control) {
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
  Surprise surprise;
  for (const double chance : chances) {
    surprise.add(chance, encoding.actions(), rows.size());
  }
  return surprise;
}

/// From the last action alone, which is kept or else drawn anew. That is how people explore.
Surprise surpriseWithoutState(const Excerpt& rows) {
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
  Surprise surprise;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Action action = rows[row].action;
    double chance = taken[action];
    for (const Action last : rows.pastOf(row, 1).actions) {
      const double keeping = kept[last] / followed[last];
      chance = last == action ? keeping : (1 - keeping) * taken[action] / (1 - taken[last]);
    }
    surprise.add(chance, actions, rows.size());
  }
  return surprise;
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
  const Surprise informed = surpriseGivenState(rows, control);
  const Surprise blind = surpriseWithoutState(rows);
  // In the trials the state took a fifth or more off the loss under a controller, and nothing under
  // random actions. Controllers alone surprised in under 0.1% of rows, and in over 1.3% with a
  // tenth of their actions random. With still more of those, no action surprises but the loss is
  // high.
  const bool stateMatters = informed.logLoss < 0.95 * blind.logLoss;
  const bool hardlyChanges = blind.logLoss < 0.05;
  const bool explores = informed.share >= 0.009 || informed.logLoss > 0.35;
  if (stateMatters || hardlyChanges) {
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
      return "The actions look random, which is the best kind of log to learn from.";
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
