#pragma once

#include "core/learner/learner.hpp"
#include "core/regression/regressor.hpp"

namespace pfqi {

/// Which iterations of one arm are checkpoints, and which grow their trees afresh. Iteration j is
/// the one that fits Q^(j), counted from 1.
class Schedule {
 public:
  /// The iterations must be a multiple of the persistence.
  Schedule(const LearningPlan& plan, int persistence, int regrowEvery);

  /// The last checkpoint's residual needs k iterations past J.
  [[nodiscard]] int lastIteration() const { return final_ + persistence_; }
  [[nodiscard]] bool isCheckpoint(int iteration) const;
  [[nodiscard]] Structure structure(int iteration) const;
  /// Roughly, in units of a fit that reuses its trees.
  [[nodiscard]] double cost(int iteration) const {
    return structure(iteration) == Structure::Fresh ? 30 : 1;
  }

 private:
  int persistence_;
  int final_;
  int spacing_;
  int regrowEvery_;
};

}  // namespace pfqi
