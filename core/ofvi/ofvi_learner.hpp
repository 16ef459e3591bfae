#pragma once

#include <memory>

#include "core/base/run_control.hpp"
#include "core/learner/learner.hpp"
#include "core/ofvi/generative_model.hpp"

namespace pfqi {

/// Runs OFVI with one arm's options, and measures it at the checkpoints. Its state is the weights
/// of V, followed by the number of steps simulated so far.
class OfviLearner final : public Learner {
 public:
  OfviLearner(std::shared_ptr<const GenerativeModel> model, Lookahead lookahead, int sampledStates,
              const LearningPlan& plan, const RunControl& control);

  void advance(const Listener& listener) override;
  [[nodiscard]] bool finished() const override { return iteration_ == lastIteration_; }
  [[nodiscard]] int latestMilestone() const override { return iteration_; }

  void restore(int iteration, std::span<const double> state) override;
  std::shared_ptr<const QFunction> policyAt(int iteration) override;

 private:
  void iterate();
  [[nodiscard]] Milestone milestone() const;

  std::shared_ptr<const GenerativeModel> model_;
  std::vector<KnownValue> knownValues_;
  Lookahead lookahead_;
  const RunControl& control_;
  StreamKey stream_;
  int states_;
  int lastIteration_;
  int spacing_;

  int iteration_ = 0;
  double simulated_ = 0;
};

}  // namespace pfqi
