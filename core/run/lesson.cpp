#include "core/run/lesson.hpp"

#include <cmath>

#include "core/batch/collect.hpp"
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

/// PFQI as one arm sees it. In the k-persistent task, that is plain FQI with discount gamma^k for
/// J / k iterations, each of which stands for k.
struct PfqiPlan {
  Experiment experiment;
  int persistence;
  int stride = 1;

  PfqiPlan(Experiment whole, const Arm& arm)
      : experiment(std::move(whole)), persistence(arm.persistence) {
    if (arm.method == Method::PersistentFqi) {
      std::swap(persistence, stride);
      experiment.gamma = std::pow(experiment.baseGamma(), stride);
      experiment.stepDivisor = 1;
      experiment.iterations = arm.finalIteration / stride;
    }
  }
};

std::shared_ptr<const Batch> batchFor(const Task& task, Experiment experiment, const Arm& arm,
                                      int run, const RunControl& control) {
  experiment.batchSizes = {arm.episodes};
  return arm.method == Method::PersistentFqi ? std::make_shared<const Batch>(collectPersistentBatch(
                                                   task, experiment, arm.persistence, run, control))
                                             : batchOf(task, experiment, run, control);
}

class BatchLesson final : public Lesson {
 public:
  BatchLesson(std::shared_ptr<const Batch> batch, const Experiment& experiment,
              const RunControl& control)
      : experiment_(experiment),
        batch_(std::move(batch)),
        regressor_(experiment.regressor == RegressorKind::Network
                       ? makeNetworkRegressor(*batch_, experiment)
                       : makeExtraTrees(*batch_, experiment, control)) {}

  [[nodiscard]] std::unique_ptr<Learner> makeLearner(const Arm& arm, int run,
                                                     const RunControl& control) const override {
    const PfqiPlan plan(experiment_, arm);
    return std::make_unique<PfqiLearner>(*batch_, *regressor_, plan.experiment, run,
                                         plan.persistence, control, plan.stride);
  }

  /// Batch, features and slots are shared. A learner rests with its targets, and a checkpoint's two
  /// vectors.
  [[nodiscard]] Bytes bytes() const override {
    const std::size_t rows = batch_->transitions.size();
    return {.shared = rows * (sizeof(Transition) + 4 * sizeof(double) * batch_->stateSize),
            .restingLearner = rows * 3 * sizeof(double),
            .workingLearner = regressor_->workingBytes(),
            .policy = regressor_->functionBytes()};
  }

  [[nodiscard]] std::vector<std::string> findings() const override {
    return diagnose(*batch_, experiment_.layout);
  }

 private:
  const Experiment& experiment_;
  std::shared_ptr<const Batch> batch_;
  std::unique_ptr<Regressor> regressor_;
};

class ModelLesson final : public Lesson {
 public:
  ModelLesson(const Task& task, const Experiment& experiment)
      : experiment_(experiment), model_(task.makeModel(experiment)) {}

  [[nodiscard]] std::unique_ptr<Learner> makeLearner(const Arm& arm, int run,
                                                     const RunControl& control) const override {
    return std::make_unique<OfviLearner>(model_, experiment_, arm, run, control);
  }

  [[nodiscard]] Bytes bytes() const override {
    return {.workingLearner =
                sizeof(double) * experiment_.sampledStates * model_->basis().features};
  }

 private:
  const Experiment& experiment_;
  std::shared_ptr<const GenerativeModel> model_;
};

}  // namespace

std::unique_ptr<Lesson> prepareLesson(const Task& task, const Experiment& experiment,
                                      const Arm& arm, int run, const RunControl& control) {
  if (arm.method == Method::Ofvi) {
    return std::make_unique<ModelLesson>(task, experiment);
  }
  return std::make_unique<BatchLesson>(batchFor(task, experiment, arm, run, control), experiment,
                                       control);
}

bool shareLesson(const Arm& first, const Arm& second) {
  return first.variant == second.variant &&
         (first.method != Method::PersistentFqi || first.persistence == second.persistence);
}

double costOf(const Experiment& experiment, const Arm& arm, int after) {
  if (arm.method == Method::Ofvi) {
    return arm.finalIteration - after;
  }
  const PfqiPlan plan(experiment, arm);
  const Schedule schedule(plan.experiment, plan.persistence);
  double total = 0;
  for (int j = std::max(1, after / plan.stride); j <= schedule.lastIteration(); ++j) {
    total += schedule.cost(j);
  }
  return total;
}

std::shared_ptr<const QFunction> decodePolicy(std::span<const std::uint8_t> bytes, const Task& task,
                                              const Experiment& experiment, const Arm& arm) {
  if (arm.method == Method::Ofvi) {
    return decodeOptionQ(bytes, task.makeModel(experiment), experiment, arm);
  }
  if (experiment.regressor == RegressorKind::Network) {
    return decodeNetworkQ(bytes, task.stateNames.size(), task.actions);
  }
  return decodeForestQ(bytes, task.stateNames.size(), task.actions);
}

}  // namespace pfqi
