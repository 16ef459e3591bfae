#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/pfqi/persistent_fqi.hpp"
#include "core/pfqi/schedule.hpp"
#include "core/results/checkpoint.hpp"

namespace pfqi {

/// Q^(j) at a checkpoint, with every metric that needs no simulator.
struct Milestone {
  int iteration = 0;
  ByMetric<std::optional<double>> values;
  std::shared_ptr<const QFunction> q;
  std::vector<double> targets;  ///< What Q^(j) was fitted to.
};

/// Runs PFQI for one persistence on one batch, and measures it at the checkpoints.
class Learner {
 public:
  struct Listener {
    std::function<void(Structure)> iterated = [](Structure) {};
    std::function<void(Milestone)> reached = [](const Milestone&) {};
  };

  /// The batch and the regressor must outlive it.
  Learner(const Batch& batch, const Regressor& regressor, const Experiment& experiment, int run,
          int persistence, const RunControl& control);

  /// Iterates through the next checkpoint, and stops short of the one after it. The trees are
  /// regrown there anyway, so between calls a learner holds little more than its targets.
  void advance(const Listener& listener);

  [[nodiscard]] bool finished() const { return fqi_.iteration() == schedule_.lastIteration(); }
  /// The iteration of the last milestone that was reported; 0 before the first.
  [[nodiscard]] int latestMilestone() const { return latestMilestone_; }

 private:
  void iterate(const Listener& listener);
  void measure(Milestone& milestone, const std::vector<double>& takenLater) const;

  const Batch& batch_;
  const RunControl& control_;
  int persistence_;
  double gamma_;
  Schedule schedule_;
  std::unique_ptr<Fitter> fitter_;
  PersistentFqi fqi_;
  int latestMilestone_ = 0;

  // A checkpoint waits k iterations for the other end of its residual.
  std::optional<Milestone> waiting_;
  std::vector<double> takenThen_;
};

/// Fits again the Q that a learner with the same arguments had at a checkpoint.
std::shared_ptr<const QFunction> refit(const Regressor& regressor, const Experiment& experiment,
                                       int run, int persistence, int iteration,
                                       std::span<const double> targets, const RunControl& control);

}  // namespace pfqi
