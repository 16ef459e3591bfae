#include "core/problem/problem.hpp"

#include <numeric>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/log/replay.hpp"
#include "core/ofvi/generative_model.hpp"
#include "core/problem/twin_roles.hpp"

namespace pfqi {
namespace {

/// Stands in the viewer for a simulator that is not here.
class AbsentSimulator final : public Simulator {
 public:
  explicit AbsentSimulator(std::size_t stateSize) : state_(stateSize) {}

  void reset(RandomStream /*random*/) override {}
  StepOutcome step(Action /*action*/) override { return {.terminal = true}; }
  [[nodiscard]] StateView state() const override { return state_; }
  [[nodiscard]] Scene scene() const override { return {.view = {{0, 0}, {1, 1}}}; }
  [[nodiscard]] std::string_view ending() const override { return "There is no simulator"; }

 private:
  std::vector<double> state_;
};

Stage stageOf(const Subject& subject, const Experiment& experiment, const Spaces& spaces) {
  const Task& task = subject.task();
  if (task.makeSimulator) {
    const std::shared_ptr<const OwnSimulator>& own = subject.data().simulator;
    return {Stage::Kind::Simulator, task.environment(experiment), spaces.stepSeconds,
            task.watchedStepsPerSecond * experiment.timing.stepDivisor,
            !own                        ? Scene()
            : own->frame.shapes.empty() ? own->traces()
                                        : own->frame};
  }
  Stage stage{
      Stage::Kind::Absent,
      {[size = spaces.stateNames.size()] { return std::make_unique<AbsentSimulator>(size); },
       experiment.timing.baseHorizon(), experiment.timing.baseGamma()}};
  if (subject.data().log) {
    stage.kind = Stage::Kind::Replay;
    stage.environment.makeSimulator = replayMaker(subject.data().log);
  }
  return stage;
}

Judge simulatorOf(const Task& task, const Experiment& experiment) {
  Judge judge{JudgeKind::Simulator, task.environment(experiment), {}, experiment.seed};
  for (const Rule& rule : task.rules) {
    judge.baselines[{Baseline::Kind::Rule, rule.name}] = policyOf(rule.choose);
  }
  judge.baselines[{}] = uniformPolicy(task.actions.size());
  for (const int persistence : experiment.persistences) {
    if (experiment.collection.study == Study::Exploration) {
      judge.baselines[{.persistence = persistence}] = uniformPolicy(task.actions.size());
    }
  }
  return judge;
}

void addLearning(Problem& problem) {
  using enum Metric;
  const Task& task = problem.subject.task();
  const Experiment& experiment = problem.experiment;
  if (experiment.algorithm == Algorithm::Ofvi) {
    problem.model = task.makeModel(experiment);
    // Where the error of V is known, that says more than the primitive return would.
    problem.metrics =
        problem.model->knownValues().empty()
            ? std::vector{ExpectedReturn, EstimatedReturn, PrimitiveReturn, SimulatorSteps}
            : std::vector{ExpectedReturn, EstimatedReturn, ValueError, LargestError,
                          SimulatorSteps};
    return;
  }
  problem.metrics = {ExpectedReturn, EstimatedReturn, BellmanResidual, SelectionIndex};
  if (const std::shared_ptr<const Log>& log = problem.subject.data().log) {
    problem.batches = problem.recorded =
        storedBatch({log, &log->batch}, originsOf(problem.subject, experiment), experiment.timing);
    return;
  }
  Environment environment = problem.stage.environment;
  if (!task.makeSimulator) {
    const std::string message =
        problem.subject.awaitsSimulator()
            ? "That needs a batch which the result does not hold, so its simulator must be started."
            : fmt::format(
                  "That needs the batch, and this program has no simulator of {} to record it in.",
                  excerpt(task.name));
    environment.makeSimulator = [message]() -> std::unique_ptr<Simulator> {
      throw InputError(message);
    };
  }
  problem.batches = problem.recorded = collectedBatches(std::move(environment), problem.spaces,
                                                        experiment, problem.subject.data().shelf);
}

void addJudges(Problem& problem) {
  const Experiment& experiment = problem.experiment;
  if (!problem.subject.task().makeSimulator) {
    return;
  }
  problem.evaluator = simulatorOf(problem.subject.task(), experiment);
  if (experiment.evaluation.judge != JudgeSetting::Index) {
    problem.judge = problem.evaluator;
  }
}

/// What it is about the experiment that leaves a setting without a meaning.
std::string misfitOf(const Setting& setting, const Subject& subject, const Experiment& experiment) {
  for (const std::string_view key : {"regressor", "study", "algorithm"}) {
    const Setting& choice = findSetting(key);
    for (const std::string_view name : std::get<Setting::Choice>(choice.kind).names) {
      Experiment other = experiment;
      choice.assign(other, name);
      if (subject.uses(setting, other) && subject.objectionsTo(other).empty()) {
        return fmt::format("{} = {}", key, choice.text(experiment));
      }
    }
  }
  return subject.isOwnSimulator() ? subject.title()
         : subject.data().log     ? "a log"
                                  : experiment.task;
}

}  // namespace

std::vector<Choice> Problem::candidates() const {
  std::vector<Choice> choices;
  for (int arm = 0; arm < std::ssize(arms); ++arm) {
    if (arms[arm].variant == mainVariant(experiment)) {
      for (const int runAt :
           pairPersistences.empty() ? std::vector{arms[arm].persistence} : pairPersistences) {
        choices.push_back({arm, runAt});
      }
    }
  }
  return choices;
}

std::shared_ptr<const Batch> Problem::firstBatch(const Fingerprints& earlier,
                                                 const RunControl& control, int span) const {
  if (!recorded) {
    throw InputError("OFVI has no batch: it draws fresh states from the task's model.");
  }
  BatchPlan plan = recorded->planOf(arms[candidates().front().arm], 0);
  plan.span = span;
  return recorded->batchOf(plan, imagines() ? Fingerprints() : earlier, control).batch;
}

Problem resolve(const Subject& subject, const Experiment& experiment,
                std::shared_ptr<const Twins> twins) {
  refuse(subject.objectionsTo(experiment));
  Problem problem{subject, experiment};
  problem.arms = armsOf(experiment);
  problem.spaces = subject.spaces(experiment);
  problem.stage = stageOf(subject, experiment, problem.spaces);
  if (!subject.task().caveat.empty()) {
    problem.caveats.push_back(subject.task().caveat);
  }
  addLearning(problem);
  addJudges(problem);
  problem.twins = std::move(twins);
  castTwins(problem);
  if (problem.evaluator && experiment.evaluation.pairEpisodes > 0 &&
      subject.uses(findSetting("pair-episodes"), experiment)) {
    problem.pairPersistences = experiment.persistences;
  }
  if (experiment.timing.span > 1) {
    problem.caveats.push_back(fmt::format(
        "The plant is logged far faster than it responds, so every {} rows are taken as one "
        "transition, and as one step of the twin. k and k' still count rows.",
        experiment.timing.span));
  }
  if (subject.data().log && experiment.runs > 1) {
    problem.caveats.emplace_back(
        "Every run rests on the same log, so the intervals show only the randomness of learning, "
        "not "
        "that of the data.");
  }
  return problem;
}

Problem resolve(std::span<const Task> tasks, const PartialExperiment& given, JobControl&& control) {
  return resolve(tasks, given, control);
}

Problem resolve(std::span<const Task> tasks, const PartialExperiment& given, JobControl& control,
                std::shared_ptr<const OwnSimulator> simulator) {
  return resolveOver(loadSubject(tasks, draftOf(given), control, std::move(simulator)), given);
}

Experiment draftOf(const PartialExperiment& given) {
  Experiment draft = given.over({});
  if (!given.task && draft.files().empty() && !draft.simulator.isNamed()) {
    throw InputError("The experiment names no task.");
  }
  draft.task = given.task.value_or(std::string(draft.simulator.isNamed() ? ownTaskName
                                               : given.logFiles.empty()  ? "trading"
                                                                         : logTaskName));
  return draft;
}

Problem resolveOver(const Subject& subject, const PartialExperiment& given) {
  const Experiment draft = given.over({});
  const Experiment start = subject.preset(draft.preset, given.gives(findSetting("algorithm"))
                                                            ? std::optional(draft.algorithm)
                                                            : std::nullopt);
  Experiment experiment = given.over(start);
  experiment.task = start.task;
  experiment.log = start.log;
  if (subject.isOwnSimulator()) {
    experiment.simulator = start.simulator;
  }
  if (experiment.timing.stepSeconds == 0) {
    experiment.timing.stepSeconds = start.timing.stepSeconds;
  }
  experiment.trading.prices = start.trading.prices;
  // The preset's span gives way to the k that were asked for.
  if (!given.gives(findSetting("span"))) {
    for (const int k : experiment.persistences) {
      experiment.timing.span = std::gcd(experiment.timing.span, k);
    }
  }
  Problem problem = resolve(subject, experiment);

  const Experiment untouched;
  for (const Setting& setting : settings()) {
    if (!subject.uses(setting, experiment) &&
        setting.text(experiment) != setting.text(setting.concernsFiles() ? untouched : start)) {
      throw InputError(fmt::format("{}: Has no meaning for {}.", setting.key,
                                   misfitOf(setting, subject, experiment)));
    }
  }
  return problem;
}

}  // namespace pfqi
