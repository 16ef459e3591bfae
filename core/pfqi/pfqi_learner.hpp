#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/learner/learner.hpp"
#include "core/pfqi/persistent_fqi.hpp"
#include "core/pfqi/schedule.hpp"

namespace pfqi {

struct PfqiPlan {
  LearningPlan learning;
  int persistence = 1;
  Regrowing regrowing;
  /// The base steps in a transition. Each iteration is reported as that many.
  int stride = 1;

  [[nodiscard]] Schedule schedule() const { return {learning, persistence, regrowing}; }
};

/// Runs PFQI for one persistence on one batch, and measures it at the checkpoints. Its state is the
/// checkpoint's targets, followed by what the fitter carried into that fit.
class PfqiLearner final : public Learner {
 public:
  /// The return is estimated from the origins, which are states of the batch. They, the batch and
  /// the regressor must outlive it.
  PfqiLearner(const Batch& batch, std::span<const StateIndex> origins, const Regressor& regressor,
              const PfqiPlan& plan, const RunControl& control);

  /// Stops short of the following checkpoint, where the trees are regrown anyway.
  void advance(const Listener& listener) override;
  [[nodiscard]] bool finished() const override {
    return fqi_.iteration() == schedule_.lastIteration();
  }
  [[nodiscard]] int latestMilestone() const override { return latestMilestone_ * stride_; }

  void restore(int iteration, std::span<const double> state) override;
  std::shared_ptr<const QFunction> policyAt(int iteration) override;

 private:
  void iterate(const Listener& listener);
  [[nodiscard]] std::vector<double> state() const;
  void measure(Milestone& milestone, const std::vector<double>& takenLater) const;

  const Batch& batch_;
  std::span<const StateIndex> origins_;
  const RunControl& control_;
  int persistence_;
  int stride_;
  double gamma_;
  Schedule schedule_;
  std::unique_ptr<Fitter> fitter_;
  PersistentFqi fqi_;
  int latestMilestone_ = 0;

  // A checkpoint waits k iterations for the other end of its residual.
  std::optional<Milestone> waiting_;
  std::vector<double> takenThen_;
};

}  // namespace pfqi
