#pragma once

#include <memory>

#include "core/learner/learner.hpp"
#include "core/problem/problem.hpp"
#include "core/store/records.hpp"

namespace pfqi {

// The one place that knows which algorithm and regressor an arm stands for.

/// Makes the learners that share a batch and its regressor, or a generative model.
class LearnerFactory {
 public:
  /// Estimates.
  struct Bytes {
    std::size_t shared = 0;
    std::size_t restingLearner = 0;
    std::size_t workingLearner = 1;
    std::size_t policy = 0;
  };

  virtual ~LearnerFactory() = default;

  /// The factory must outlive it.
  [[nodiscard]] virtual std::unique_ptr<Learner> makeLearner(const Arm& arm, int run,
                                                             const RunControl& control) const = 0;
  [[nodiscard]] virtual Bytes bytes() const = 0;
  /// The batch's fingerprint, and notes on why it cannot support a good answer.
  [[nodiscard]] virtual Records findings() const { return {}; }
};

/// Arms and runs with equal plans can share a factory.
BatchPlan planOf(const Problem& problem, const Arm& arm, int run);

/// Collects whatever the plan needs, and throws InputError if that is not what was learned from
/// earlier. The problem must outlive the factory.
std::unique_ptr<LearnerFactory> prepareLearners(const Problem& problem, const BatchPlan& plan,
                                                const Fingerprints& earlier,
                                                const RunControl& control);

/// Roughly the work of an arm's iterations after this one, as its learner counts it.
double costOf(const Experiment& experiment, const Arm& arm, int after = 0);

/// The inverse of QFunction::encode(). Throws InputError if the bytes are no policy of this arm.
std::shared_ptr<const QFunction> decodePolicy(std::span<const std::uint8_t> bytes,
                                              const Problem& problem, const Arm& arm);

}  // namespace pfqi
