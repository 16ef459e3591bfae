#include "core/run/evaluate.hpp"

#include <algorithm>
#include <iterator>

#include "core/ofvi/option_q.hpp"

namespace pfqi {
namespace {

double expectedReturn(const Problem& problem, const Policy& policy, int runAt, int run,
                      int episodes, const RunControl& control) {
  const Judge& evaluator = problem.evaluator.value();
  const Starts starts = evaluator.startsFor(Purpose::Evaluation, episodes, run);
  return estimateMean(evaluator.play(policy, runAt, starts, control)).mean;
}

}  // namespace

void evaluate(const Problem& problem, const std::shared_ptr<const QFunction>& q,
              Checkpoint& checkpoint, const RunControl& control) {
  if (!problem.evaluator) {
    return;
  }
  const Arm& arm = problem.arms[checkpoint.arm];
  const EvaluationSettings& settings = problem.experiment.evaluation;
  const bool isFinal = checkpoint.iteration == arm.finalIteration;
  const auto returnOf = [&](const std::shared_ptr<const QFunction>& policy, int runAt) {
    return expectedReturn(problem, greedyPolicy(policy), runAt, checkpoint.run,
                          isFinal ? settings.finalEpisodes : settings.episodes, control);
  };
  const double earned = returnOf(q, arm.persistence);
  checkpoint.values[Metric::ExpectedReturn] = earned;
  if (std::ranges::count(problem.metrics, Metric::PrimitiveReturn) > 0) {
    const auto primitives =
        std::make_shared<const OptionQ>(dynamic_cast<const OptionQ&>(*q).primitivesOnly());
    checkpoint.values[Metric::PrimitiveReturn] = arm.k() == 1 ? earned : returnOf(primitives, 1);
  }
  if (isFinal) {
    evaluateMissingPairs(problem, q, checkpoint, control);
  }
}

std::vector<int> missingPairs(const Problem& problem, const Checkpoint& checkpoint) {
  std::vector<int> missing;
  if (problem.pairPersistences.size() > 1) {
    std::ranges::copy_if(problem.pairPersistences, std::back_inserter(missing),
                         [&](int runAt) { return !checkpoint.returnsAt.contains(runAt); });
  }
  return missing;
}

void evaluateMissingPairs(const Problem& problem, const std::shared_ptr<const QFunction>& q,
                          Checkpoint& checkpoint, const RunControl& control) {
  for (const int runAt : missingPairs(problem, checkpoint)) {
    checkpoint.returnsAt[runAt] =
        expectedReturn(problem, greedyPolicy(q), runAt, checkpoint.run,
                       problem.experiment.evaluation.pairEpisodes, control);
  }
}

std::vector<BaselineReturn> evaluateBaselines(const Problem& problem, int run,
                                              const RunControl& control) {
  std::vector<BaselineReturn> returns;
  if (problem.evaluator) {
    for (const auto& [baseline, policy] : problem.evaluator->baselines) {
      const double earned = expectedReturn(problem, policy, baseline.persistence, run,
                                           problem.experiment.evaluation.finalEpisodes, control);
      returns.push_back({baseline, run, earned});
    }
  }
  return returns;
}

}  // namespace pfqi
