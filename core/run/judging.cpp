#include "core/run/judging.hpp"

#include "core/base/input_error.hpp"
#include "core/base/parallel.hpp"
#include "core/judge/race.hpp"
#include "core/results/summary.hpp"
#include "core/run/evaluate.hpp"
#include "core/twin/twin_simulator.hpp"

namespace pfqi {
namespace {

/// The greatest share of its steps that an advised choice may spend where the twin is guessing.
constexpr double mostOutside = 0.5;

}  // namespace

std::vector<Checkpoint> completePairs(const Problem& problem, const Results& results,
                                      PolicyArchive& archive, const RunControl& control) {
  std::vector<Checkpoint> completed;
  for (int run = 0; run < problem.experiment.runs; ++run) {
    for (int arm = 0; arm < std::ssize(problem.arms); ++arm) {
      if (!results.isFinished(arm, run)) {
        continue;
      }
      Checkpoint last = results.history(arm, run).rbegin()->second;
      // It was learned while its simulator was not there.
      const bool unplayed =
          problem.subject.data().simulator && !last.values[Metric::ExpectedReturn];
      if (!unplayed && missingPairs(problem, last).empty()) {
        continue;
      }
      if (const auto policy = archive.latest(arm, run, control)) {
        unplayed ? evaluate(problem, policy->q, last, control)
                 : evaluateMissingPairs(problem, policy->q, last, control);
        completed.push_back(std::move(last));
      }
    }
  }
  return completed;
}

Advice makeAdvice(const Problem& problem, const Results& results, PolicyArchive& archive,
                  Scores earlier, const Scorer::Listener& scored, const RunControl& control) {
  if (!problem.judge) {
    if (problem.experiment.evaluation.judge != JudgeSetting::Index &&
        problem.stage.kind == Stage::Kind::Absent) {
      throw InputError("The policies cannot be judged: this program has no simulator of the task.");
    }
    Advice advice = adviceOfIndex(results, summarize(results));
    if (problem.doubt) {
      advice.castDoubt(*problem.doubt);
    }
    return advice;
  }
  const std::vector<Choice> candidates = problem.candidates();
  std::map<int, Policy> policies;
  for (const Choice& candidate : candidates) {
    policies.try_emplace(candidate.arm);
  }
  parallelFor(policies.size(), [&](std::size_t position) {
    auto& [arm, policy] = *std::next(policies.begin(), static_cast<int>(position));
    policy = greedyPolicy(archive.require(arm, control).q);
  });
  Scorer scorer(*problem.judge, policies, std::move(earlier), scored, control);
  Advice advice = advise(scorer, candidates, problem.experiment.evaluation.judgeEpisodes);
  if (advice.judge == JudgeKind::Twin) {
    advice.shareOutside = shareOutside(*problem.twins->judging, problem.judge->environment,
                                       policies.at(advice.choice.arm), advice.choice.runAt,
                                       problem.experiment.seed, control);
  }
  if (problem.doubt) {
    advice.castDoubt(*problem.doubt);
  } else if (advice.shareOutside > mostOutside) {
    advice.castDoubt(Doubt::OutsideData);
  } else if (advice.verdict == Verdict::Adopt && problem.judge->continuing &&
             !endures(*problem.judge, policies.at(advice.choice.arm), advice.choice.runAt,
                      control)) {
    advice.castDoubt(Doubt::LongRun);
  }
  return advice;
}

}  // namespace pfqi
