#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/learner/metric.hpp"
#include "core/regression/q_function.hpp"

namespace pfqi {

/// The policy at a checkpoint, with every metric that needs no episode to be played.
struct Milestone {
  int iteration = 0;
  ByMetric<std::optional<double>> values;
  std::shared_ptr<const QFunction> q;
  /// Far smaller than a forest, and enough to give this policy and all later ones again.
  std::vector<double> learnerState;
};

/// How far an arm is trained, and how often it is measured on the way.
struct LearningPlan {
  int seed = 0;
  int run = 0;
  double gamma = 0;  ///< For one transition.
  int iterations = 0;
  int checkpoints = 1;
};

/// Trains one arm of one run, a checkpoint at a time. Used by one thread at a time.
class Learner {
 public:
  struct Listener {
    /// The costs of a whole training add up to costOf() its arm.
    std::function<void(double cost)> iterated = [](double) {};
    std::function<void(Milestone)> reached = [](const Milestone&) {};
  };

  virtual ~Learner() = default;

  /// Iterates through the next checkpoint. Between calls it holds little more than a milestone's
  /// state.
  virtual void advance(const Listener& listener) = 0;
  [[nodiscard]] virtual bool finished() const = 0;
  /// The iteration of the last milestone that was reported or restored; 0 before the first.
  [[nodiscard]] virtual int latestMilestone() const = 0;

  /// Makes a new learner go on from a milestone. Throws InputError if that was never one of its
  /// own.
  virtual void restore(int iteration, std::span<const double> state) = 0;
  /// Iterates to a checkpoint, no earlier than the restored one, and measures nothing on the way.
  /// The learner is of no further use.
  virtual std::shared_ptr<const QFunction> policyAt(int iteration) = 0;
};

/// What Learner::restore throws unless `fits`, and all the numbers are finite.
void requireOwnState(bool fits, std::span<const double> state);

}  // namespace pfqi
