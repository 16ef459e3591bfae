#pragma once

#include <span>
#include <vector>

#include "core/batch/batch.hpp"
#include "core/regression/regressor.hpp"

namespace pfqi {

/// Persistent Fitted Q-Iteration: Algorithm 1 of Metelli et al. (2020). With k = 1 it is plain FQI.
class PersistentFqi {
 public:
  /// Starts from Q^(0) = 0. The batch and the fitter must outlive it.
  PersistentFqi(const Batch& batch, Fitter& fitter, double gamma, int persistence);

  /// Fits Q^(j+1) in the fitter, and works out the targets of the fit after it.
  void iterate(FitEffort effort);

  /// Goes to where iteration() and targets() gave these.
  void restore(int iteration, std::span<const double> targets) {
    iteration_ = iteration;
    targets_.assign(targets.begin(), targets.end());
  }

  /// j, the number of fits so far.
  [[nodiscard]] int iteration() const { return iteration_; }
  /// What Q^(j+1) will be fitted to.
  [[nodiscard]] const std::vector<double>& targets() const { return targets_; }

 private:
  const Batch& batch_;
  Fitter& fitter_;
  double gamma_;
  int persistence_;
  int iteration_ = 0;
  std::vector<double> targets_;
};

}  // namespace pfqi
