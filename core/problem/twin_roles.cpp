#include "core/problem/twin_roles.hpp"

#include <algorithm>
#include <cmath>

#include "core/twin/twin_simulator.hpp"

namespace pfqi {
namespace {

/// In the trials, a smaller lead in the twin was often none in the plant.
constexpr double twinMargin = 0.03;
/// Bounds the time that judging takes under a discount very near 1.
constexpr int longestHorizon = 4096;

/// A task counts even if this program lacks its simulator: the stored returns are still its.
bool isBareLog(const Problem& problem) {
  return problem.experiment.task == logTaskName;
}

double gammaOf(const Problem& problem) {
  return std::pow(problem.experiment.timing.baseGamma(), problem.experiment.timing.span);
}

int horizonOf(const Problem& problem) {
  const Timing& timing = problem.experiment.timing;
  return isBareLog(problem) ? std::min(lookAhead(gammaOf(problem)), longestHorizon)
                            : timing.baseHorizon();
}

bool isControlled(const Subject& subject) {
  return subject.behaviour() && subject.behaviour()->kind != Behaviour::Kind::Random;
}

bool twinJudges(const Problem& problem) {
  const JudgeSetting judge = problem.experiment.evaluation.judge;
  return judge == JudgeSetting::Twin || (judge == JudgeSetting::Auto && isBareLog(problem));
}

std::optional<TwinPlan> planOf(const Problem& problem) {
  const Experiment& experiment = problem.experiment;
  const Subject& subject = problem.subject;
  const bool learns = experiment.twin.learnFrom == LearnFrom::Twin ||
                      (experiment.twin.learnFrom == LearnFrom::Auto && isControlled(subject) &&
                       experiment.evaluation.judge != JudgeSetting::Index);
  const std::shared_ptr<const Log>& log = subject.data().log;
  if ((!learns && !twinJudges(problem)) ||
      (log && log->batch.transitions.size() < fewestTwinRows * experiment.timing.span)) {
    return std::nullopt;
  }
  return TwinPlan{learns,
                  subject.behaviour(),
                  originsOf(subject, experiment),
                  horizonOf(problem),
                  gammaOf(problem),
                  experiment.seed,
                  {experiment.log.reward, experiment.log.ends, experiment.log.derive}};
}

Judge twinAsJudge(const Problem& problem) {
  Judge judge{
      JudgeKind::Twin,
      environmentOf(problem.twins->judging, problem.spaces, horizonOf(problem), gammaOf(problem)),
      {{Baseline(), uniformPolicy(problem.spaces.actions.size())}},
      problem.experiment.seed,
      twinMargin};
  if (isBareLog(problem)) {
    judge.continuing =
        std::ranges::none_of(problem.subject.data().log->batch.transitions, &Transition::terminal);
  }
  judge.environment.span = problem.experiment.timing.span;
  if (problem.evaluator) {
    judge.baselines = problem.evaluator->baselines;
  }
  return judge;
}

/// The judge also plays it at each k', which says how much less often it could act.
void addLoggedController(Problem& problem) {
  const Policy controller = controllerPolicy(*problem.twins);
  for (std::optional<Judge>* judge : {&problem.evaluator, &problem.judge}) {
    if (*judge) {
      (*judge)->baselines[{Baseline::Kind::Controller}] = controller;
    }
  }
  for (const int runAt : problem.experiment.persistences) {
    if (problem.judge && isControlled(problem.subject)) {
      problem.judge->baselines[{.kind = Baseline::Kind::Controller, .persistence = runAt}] =
          controller;
    }
  }
}

void useTwins(Problem& problem) {
  const Twins& twins = *problem.twins;
  if (twins.learning) {
    problem.batches = imaginedBatches(twins.learning, problem.spaces.actions, problem.experiment);
  }
  // On random actions B_k is a better guide than a poor twin. On a controller's it is no guide.
  const bool usable = twins.check.passed || twins.learning || isControlled(problem.subject);
  const Judge twin = twinAsJudge(problem);
  if (twinJudges(problem)) {
    problem.judge = usable ? std::optional(twin) : std::nullopt;
  }
  if (usable && isBareLog(problem)) {
    problem.evaluator = twin;
    problem.stage = {Stage::Kind::Twin, twin.environment};
  }
  if (twins.controller) {
    addLoggedController(problem);
  }
}

std::optional<Doubt> doubtOf(const Problem& problem) {
  if (problem.judge && problem.judge->kind == JudgeKind::Simulator) {
    return std::nullopt;
  }
  const Behaviour behaviour = problem.subject.behaviour().value_or(Behaviour());
  if (!behaviour.formsTrajectories) {
    return Doubt::NotTrajectories;
  }
  if (behaviour.kind == Behaviour::Kind::Fixed) {
    return Doubt::NoExploration;
  }
  if (problem.judge) {
    return problem.twins->check.passed ? std::nullopt : std::optional(Doubt::FailedCheck);
  }
  return isControlled(problem.subject) ? std::optional(Doubt::NoJudge) : std::nullopt;
}

}  // namespace

Origins originsOf(const Subject& subject, const Experiment& experiment) {
  const std::shared_ptr<const Log>& log = subject.data().log;
  if (experiment.task == logTaskName && experiment.twin.starts == StartsSetting::Auto) {
    return suitableOrigins(log->batch, lookAhead(experiment.timing.baseGamma()));
  }
  return experiment.twin.starts == StartsSetting::All ? Origins::AllStates : Origins::FirstStates;
}

void castTwins(Problem& problem) {
  if (twinJudges(problem)) {
    problem.judge.reset();
  }
  if (problem.twins) {
    useTwins(problem);
  } else {
    problem.awaitedTwins = planOf(problem);
  }
  problem.doubt = doubtOf(problem);
}

}  // namespace pfqi
