#pragma once

#include "core/learner/learner.hpp"
#include "core/regression/regressor.hpp"

namespace pfqi {

struct Regrowing {
  int every = 1;
  double draftShare = 1;  ///< Of the trees.
};

/// Which iterations of one arm are checkpoints, and which grow their trees afresh. Iteration j is
/// the one that fits Q^(j), counted from 1.
class Schedule {
 public:
  /// The iterations must be a multiple of the persistence.
  Schedule(const LearningPlan& plan, int persistence, Regrowing regrowing);

  /// The last checkpoint's residual needs k iterations past J.
  [[nodiscard]] int lastIteration() const { return final_ + persistence_; }
  [[nodiscard]] bool isCheckpoint(int iteration) const;
  [[nodiscard]] FitEffort effort(int iteration) const;
  /// Roughly, in units of a fit that reuses a whole forest.
  [[nodiscard]] double cost(int iteration) const;

 private:
  int persistence_;
  int final_;
  int spacing_;
  Regrowing regrowing_;
  int firstWhole_;  // The iterations before it are drafts.
};

}  // namespace pfqi
