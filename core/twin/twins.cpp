#include "core/twin/twins.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/parallel.hpp"
#include "core/judge/judge.hpp"
#include "core/twin/check_twin.hpp"
#include "core/twin/controller_copy.hpp"
#include "core/twin/streams.hpp"
#include "core/twin/twin_simulator.hpp"

namespace pfqi {
namespace {

/// Past these a twin gains little, and a fit would only take longer.
constexpr std::size_t mostRows = 60'000;
constexpr std::size_t mostRowsForForm = 8000;

/// Of the episodes that last so long, or end sooner for good.
std::vector<double> loggedReturns(const Batch& batch, Origins origins, std::size_t steps,
                                  double gamma) {
  std::vector<double> returns;
  for (std::span<const Transition> rest : batch.episodes()) {
    while (!rest.empty() && (rest.size() >= steps || rest.back().terminal)) {
      const std::span<const Transition> part = rest.first(std::min(steps, rest.size()));
      returns.push_back(std::accumulate(
          part.rbegin(), part.rend(), 0.0,
          [&](double later, const Transition& step) { return step.reward + gamma * later; }));
      rest = rest.subspan(origins == Origins::AllStates ? part.size() : rest.size());
    }
  }
  return returns;
}

/// As far as a typical episode that was cut short goes, within the horizon.
std::size_t loggedSteps(const Batch& batch, int horizon) {
  std::vector<std::size_t> lengths;
  for (const std::span<const Transition> episode : batch.episodes()) {
    if (!episode.back().terminal) {
      lengths.push_back(episode.size());
    }
  }
  std::ranges::sort(lengths);
  return std::min<std::size_t>(
      horizon, lengths.size() * 10 < batch.starts.size() ? horizon : lengths[lengths.size() / 2]);
}

void copyController(Twins& twins, const Excerpt& rows, const Spaces& spaces, const TwinPlan& plan,
                    const RunControl& control) {
  using enum ControllerCopy::Manner;
  Judge judge{JudgeKind::Twin,
              environmentOf(twins.judging, spaces, plan.horizon, plan.gamma),
              {},
              plan.seed};
  const auto returnOf = [&](const std::shared_ptr<const ControllerCopy>& copy) {
    return estimateMean(judge.play(policyOf(copy), 1, {Purpose::Race, 0, 0, 100}, control));
  };
  const auto copyIn = [&](ControllerCopy::Manner manner) {
    const auto counts = [&](std::size_t row) {
      return manner != Median || !rows.continues(row) || rows[row].action != rows[row - 1].action;
    };
    return std::make_shared<const ControllerCopy>(
        twins.judging->dynamics().encoding(), rows, rowsWhere(rows, counts, 24'000), manner,
        streamOf(plan.seed, TwinPart::Controller), control);
  };

  const auto asLogged = twins.controller = copyIn(Drawn);
  // Its owner would take the random part out, so that is what a policy has to beat.
  if (plan.behaviour->kind != Behaviour::Kind::Random) {
    double best = returnOf(asLogged).mean;
    std::vector manners{Likeliest, Memoryless};
    if (const ActionSet& actions = spaces.actions; actions.isOrdered() && actions.size() > 3) {
      manners.push_back(Median);
    }
    for (const auto manner : manners) {
      const auto copy = copyIn(manner);
      const double earned = returnOf(copy).mean;
      if (earned > best) {
        twins.controller = copy;
        best = earned;
      }
    }
  }

  const std::size_t steps = loggedSteps(rows.batch(), plan.horizon);
  if (const auto returns = loggedReturns(rows.batch(), plan.origins, steps, plan.gamma);
      !returns.empty()) {
    judge.environment.horizon = static_cast<int>(steps);
    twins.check.loggedReturn = {judge.environment.horizon, estimateMean(returns),
                                returnOf(asLogged)};
  }
}

}  // namespace

Twins fitTwins(const Batch& batch, const Spaces& spaces, const TwinPlan& plan,
               const RunControl& control) {
  const auto excerptOf = [&](std::size_t most, std::size_t number) {
    return Excerpt(batch, most, RandomStream(streamOf(plan.seed, TwinPart::Folds, number)));
  };
  const Excerpt sample = excerptOf(mostRowsForForm, 0);
  const Dynamics::Form form = Dynamics::suitableForm(Encoding(sample), sample, plan.seed, control);

  Twins twins;
  parallelFor(plan.learns ? 2 : 1, [&](std::size_t number) {
    const Excerpt rows = excerptOf(mostRows, number);
    const auto twin =
        std::make_shared<const Twin>(rows, form, spaces, plan, static_cast<int>(number), control);
    if (number > 0) {
      twins.learning = twin;
      return;
    }
    twins.judging = twin;
    twins.check = checkTwin(*twin, rows, plan.seed, control);
    if (plan.behaviour) {
      copyController(twins, rows, spaces, plan, control);
    }
  });
  return twins;
}

Policy controllerPolicy(const Twins& twins) {
  return policyOf(twins.controller);
}

}  // namespace pfqi
