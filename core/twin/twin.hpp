#pragma once

#include "core/batch/origins.hpp"
#include "core/twin/dynamics.hpp"
#include "core/twin/known_rules.hpp"

namespace pfqi {

/// A plant as a batch shows it: its dynamics, noise, rewards and ends, and where it starts. It
/// never changes, and any thread may use it.
class Twin {
 public:
  struct Step {
    StepOutcome outcome;
    Eigen::ArrayXd overshoot;    ///< Empty, unless it was held back at the edge of the data.
    double unchargedReward = 0;  ///< Before the charge for that.

    [[nodiscard]] bool leftRange() const { return overshoot.size() > 0; }
  };

  /// Twins of different numbers owe nothing to the same chances.
  Twin(const Excerpt& rows, const Dynamics::Form& form, const Spaces& spaces, const TwinPlan& plan,
       int number, const RunControl& control);
  Twin(const nlohmann::json& stored, const Spaces& spaces);

  [[nodiscard]] const KnownRules& rules() const { return rules_; }
  [[nodiscard]] const Dynamics& dynamics() const { return dynamics_; }
  /// The actions that the batch took, of which alone the twin knows anything.
  [[nodiscard]] const std::vector<Action>& tried() const { return tried_; }
  /// Where episodes start, in no order.
  [[nodiscard]] const std::vector<Trajectory>& starts() const { return starts_; }
  /// A sample of all the states, each with its past.
  [[nodiscard]] const std::vector<Trajectory>& visits() const { return visits_; }
  /// The range of the data, widened by the noise.
  [[nodiscard]] const Eigen::ArrayXd& lowest() const { return lowest_; }
  [[nodiscard]] const Eigen::ArrayXd& highest() const { return highest_; }

  /// Adds a step to the trajectory: the expected one or, given a stream, a draw.
  Step step(int member, Trajectory& past, Action action, RandomStream* noise) const;
  /// Whether the members differ on this step more than on nearly any that was logged.
  [[nodiscard]] bool isGuessing(const Trajectory& past, Action action) const;

  [[nodiscard]] nlohmann::json encode() const;

 private:
  [[nodiscard]] Eigen::Index outcomeFeatureCount() const;
  [[nodiscard]] Eigen::VectorXf outcomeFeatures(StateView state, Action action, StateView next,
                                                bool terminal) const;
  [[nodiscard]] double disagreement(const Trajectory& past, Action action) const;
  void findLimits(const Excerpt& rows, const RunControl& control);
  /// Whether holding some action takes a value past the edge of the data, from states near that
  /// edge. `side` is 1 for the highest and -1 for the lowest.
  [[nodiscard]] bool canPass(const Excerpt& rows, Eigen::Index value, double side,
                             double edge) const;
  void fitOutcomes(const Excerpt& rows, int seed, int number, const RunControl& control);

  Dynamics dynamics_;
  KnownRules rules_;
  MeanForest reward_;
  MeanForest end_;
  Eigen::ArrayXd lowest_;
  Eigen::ArrayXd highest_;
  // For each value, 1 if the data only stop at that edge, and 0 if the plant itself does.
  Eigen::ArrayXd openBelow_;
  Eigen::ArrayXd openAbove_;
  double rewardOutside_ = 0;
  double usualDisagreement_ = 0;
  std::vector<Action> tried_;
  std::vector<Trajectory> starts_;
  std::vector<Trajectory> visits_;
};

}  // namespace pfqi
