#include "core/run/evaluate.hpp"

#include <algorithm>
#include <numeric>

#include "core/base/parallel.hpp"
#include "core/experiment/settings.hpp"
#include "core/ofvi/option_q.hpp"
#include "core/results/summary.hpp"
#include "core/task/rollout.hpp"

namespace pfqi {

double Examiner::expectedReturn(const QFunction& q, int persistence, int episodes) const {
  return meanReturn([&](StateView state, RandomStream&) { return greedyAction(q.values(state)); },
                    persistence, episodes, q.options());
}

void Examiner::score(const Arm& arm, const QFunction& q, Checkpoint& checkpoint) const {
  if (task_.onlyReplays) {
    return;
  }
  const bool isFinal = checkpoint.iteration == arm.finalIteration;
  const int episodes = isFinal ? experiment_.finalEpisodes : experiment_.evaluationEpisodes;
  const double earned = expectedReturn(q, arm.persistence, episodes);
  checkpoint.values[Metric::ExpectedReturn] = earned;

  // Where the error of V is known, that says more than this would.
  if (arm.method == Method::Ofvi && !checkpoint.values[Metric::ValueError]) {
    checkpoint.values[Metric::PrimitiveReturn] =
        arm.k() == 1
            ? earned
            : expectedReturn(dynamic_cast<const OptionQ&>(q).primitivesOnly(), 1, episodes);
  }
  if (isFinal && experiment_.pairEpisodes > 0 && experiment_.persistences.size() > 1 &&
      findSetting("pair-episodes").appliesTo(task_, experiment_)) {
    const bool sameEpisodes = experiment_.pairEpisodes == episodes || task_.scoredEpisodes;
    for (const int executedAt : experiment_.persistences) {
      checkpoint.returnsAt[executedAt] =
          executedAt == arm.persistence && sameEpisodes
              ? earned
              : expectedReturn(q, executedAt, experiment_.pairEpisodes);
    }
  }
}

std::vector<BaselineReturn> Examiner::baselines() const {
  std::vector<BaselineReturn> returns;
  if (task_.onlyReplays) {
    return returns;
  }
  const auto add = [&](std::string name, const Policy& policy, int persistence) {
    returns.push_back(
        {std::move(name), run_, meanReturn(policy, persistence, experiment_.finalEpisodes)});
  };
  for (const Baseline& baseline : task_.baselines) {
    add(
        baseline.name, [&](StateView state, RandomStream&) { return baseline.choose(state); }, 1);
  }
  const Policy uniform = [&](StateView, RandomStream& chance) {
    return chance.below(task_.actions.size());
  };
  add(uniformName(1), uniform, 1);
  for (const int persistence : experiment_.persistences) {
    if (experiment_.study == Study::Exploration && persistence > 1) {
      add(uniformName(persistence), uniform, persistence);
    }
  }
  return returns;
}

double Examiner::meanReturn(const Policy& policy, int persistence, int episodes,
                            const std::shared_ptr<const OptionSet>& options) const {
  std::vector<double> returns(task_.scoredEpisodes ? task_.scoredEpisodes(experiment_) : episodes);
  parallelFor(returns.size(), [&](std::size_t episode) {
    const RandomStream start({experiment_.seed, run_, 0, Purpose::Evaluation, episode});
    RandomStream chance({experiment_.seed, run_, 0, Purpose::Chance, episode});
    const ActionChooser choose = [&](StateView state) { return policy(state, chance); };
    Rollout rollout(task_, experiment_, persistence, start, options);
    while (!rollout.finished()) {
      control_.poll();
      rollout.step(choose);
    }
    returns[episode] = rollout.discountedReturn();
  });
  return std::accumulate(returns.begin(), returns.end(), 0.0) / static_cast<double>(returns.size());
}

}  // namespace pfqi
