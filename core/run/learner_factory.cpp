#include "core/run/learner_factory.hpp"

#include <cmath>

#include "core/batch/diagnose.hpp"
#include "core/forest/extra_trees.hpp"
#include "core/forest/forest_q.hpp"
#include "core/network/network_q.hpp"
#include "core/network/network_regressor.hpp"
#include "core/ofvi/ofvi_learner.hpp"
#include "core/ofvi/option_q.hpp"
#include "core/pfqi/pfqi_learner.hpp"

namespace pfqi {
namespace {

LearningPlan learningPlanOf(const Experiment& experiment, const Arm& arm, int run) {
  return {experiment.seed, run, experiment.timing.baseGamma(), arm.finalIteration,
          experiment.evaluation.checkpoints};
}

/// Where a transition spans n base steps, the discount is gamma^n and each iteration stands for n.
/// So in the k-persistent task, PFQI is plain FQI for J / k iterations.
PfqiPlan pfqiPlanOf(const Experiment& experiment, const Arm& arm, int run) {
  PfqiPlan plan{learningPlanOf(experiment, arm, run), arm.persistence};
  if (experiment.learning.regressor == RegressorKind::ExtraTrees) {
    plan.regrowing = {experiment.forest.regrowEvery, experiment.forest.draftShare()};
  }
  plan.stride = arm.method == Method::PersistentFqi ? arm.persistence : experiment.timing.span;
  plan.persistence /= plan.stride;
  plan.learning.gamma = std::pow(plan.learning.gamma, plan.stride);
  plan.learning.iterations /= plan.stride;
  return plan;
}

Lookahead lookaheadOf(const Problem& problem, const Arm& arm) {
  return lookaheadOf(*problem.model, problem.experiment.ofvi, problem.experiment.timing.baseGamma(),
                     arm.persistence, arm.optionSet);
}

std::unique_ptr<Regressor> makeRegressor(const Batch& batch, const Experiment& experiment,
                                         const RunControl& control) {
  const Layout layout = experiment.learning.layout;
  return experiment.learning.regressor == RegressorKind::Network
             ? makeNetworkRegressor(batch, layout, experiment.network)
             : makeExtraTrees(batch, layout, experiment.forest, control);
}

class PfqiFactory final : public LearnerFactory {
 public:
  PfqiFactory(const Problem& problem, const BatchPlan& plan, const Fingerprints& earlier,
              const RunControl& control)
      : problem_(problem),
        plan_(plan),
        source_(problem.batches->batchOf(plan, earlier, control)),
        regressor_(makeRegressor(*source_.batch, problem.experiment, control)) {}

  [[nodiscard]] std::unique_ptr<Learner> makeLearner(const Arm& arm, int run,
                                                     const RunControl& control) const override {
    return std::make_unique<PfqiLearner>(*source_.batch, source_.origins, *regressor_,
                                         pfqiPlanOf(problem_.experiment, arm, run), control);
  }

  /// Batch, features and slots are shared. A learner rests with its targets, and a checkpoint's two
  /// vectors.
  [[nodiscard]] Bytes bytes() const override {
    const std::size_t rows = source_.batch->transitions.size();
    return {.shared = rows * (sizeof(Transition) + 4 * sizeof(double) * source_.batch->stateSize),
            .restingLearner = rows * 3 * sizeof(double),
            .workingLearner = regressor_->workingBytes(),
            .policy = regressor_->functionBytes()};
  }

  [[nodiscard]] Records findings() const override {
    Records records;
    if (source_.fingerprint) {
      records.fingerprints[plan_] = *source_.fingerprint;
    }
    if (source_.isToBeStored) {
      records.batches[plan_] = source_.batch;
    }
    for (const std::string& finding :
         diagnose(*source_.batch, problem_.experiment.learning.layout)) {
      records.notes.push_back({problem_.batches->placeOf(plan_) + finding, plan_.run});
    }
    return records;
  }

 private:
  const Problem& problem_;
  BatchPlan plan_;
  SourcedBatch source_;
  std::unique_ptr<Regressor> regressor_;
};

class OfviFactory final : public LearnerFactory {
 public:
  explicit OfviFactory(const Problem& problem) : problem_(problem) {}

  [[nodiscard]] std::unique_ptr<Learner> makeLearner(const Arm& arm, int run,
                                                     const RunControl& control) const override {
    const Experiment& experiment = problem_.experiment;
    return std::make_unique<OfviLearner>(problem_.model, lookaheadOf(problem_, arm),
                                         experiment.ofvi.sampledStates,
                                         learningPlanOf(experiment, arm, run), control);
  }

  [[nodiscard]] Bytes bytes() const override {
    return {.workingLearner = sizeof(double) * problem_.experiment.ofvi.sampledStates *
                              problem_.model->basis().features};
  }

 private:
  const Problem& problem_;
};

}  // namespace

BatchPlan planOf(const Problem& problem, const Arm& arm, int run) {
  return problem.batches ? problem.batches->planOf(arm, run) : BatchPlan();
}

std::unique_ptr<LearnerFactory> prepareLearners(const Problem& problem, const BatchPlan& plan,
                                                const Fingerprints& earlier,
                                                const RunControl& control) {
  if (problem.model) {
    return std::make_unique<OfviFactory>(problem);
  }
  return std::make_unique<PfqiFactory>(problem, plan, earlier, control);
}

double costOf(const Experiment& experiment, const Arm& arm, int after) {
  if (arm.method == Method::Ofvi) {
    return arm.finalIteration - after;
  }
  const PfqiPlan plan = pfqiPlanOf(experiment, arm, 0);
  const Schedule schedule = plan.schedule();
  double total = 0;
  for (int j = std::max(1, after / plan.stride); j <= schedule.lastIteration(); ++j) {
    total += schedule.cost(j);
  }
  return total;
}

std::shared_ptr<const QFunction> decodePolicy(std::span<const std::uint8_t> bytes,
                                              const Problem& problem, const Arm& arm) {
  if (problem.model) {
    return decodeOptionQ(bytes, problem.model, lookaheadOf(problem, arm));
  }
  const Spaces& spaces = problem.spaces;
  if (problem.experiment.learning.regressor == RegressorKind::Network) {
    return decodeNetworkQ(bytes, spaces.stateNames.size(), spaces.actions);
  }
  return decodeForestQ(bytes, spaces.stateNames.size(), spaces.actions);
}

}  // namespace pfqi
