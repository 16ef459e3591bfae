#include "core/run/evaluate.hpp"

#include <numeric>
#include <vector>

#include "core/base/parallel.hpp"
#include "core/task/rollout.hpp"

namespace pfqi {

double expectedReturn(const Task& task, const Experiment& experiment, const ActionChooser& policy,
                      const Evaluation& evaluation, const RunControl& control) {
  std::vector<double> returns(evaluation.episodes);
  parallelFor(returns.size(), [&](std::size_t episode) {
    const RandomStream start({experiment.seed, evaluation.run, 0, Purpose::Evaluation, episode});
    Rollout rollout(task, experiment, evaluation.persistence, start);
    while (!rollout.finished()) {
      control.poll();
      rollout.step(policy);
    }
    returns[episode] = rollout.discountedReturn();
  });
  return std::accumulate(returns.begin(), returns.end(), 0.0) / evaluation.episodes;
}

}  // namespace pfqi
