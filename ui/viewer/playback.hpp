#pragma once

#include <deque>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "core/results/learned_policy.hpp"
#include "core/simulator/rollout.hpp"
#include "ui/viewer/tape.hpp"

namespace pfqi {

/// One episode of one policy, with what the viewer shows of its past. With neither a Q nor a
/// baseline it stays at the start.
class Playback {
 public:
  /// Base steps of one action, within one decision.
  struct Hold {
    Action action = 0;
    int firstStep = 0;
    int steps = 0;
    int choice = 0;
    bool decided = true;  ///< False if an option has only gone on to another action.
  };
  /// By step, the states that the user has put the task in.
  using Placements = std::map<int, std::vector<double>>;

  /// A baseline, if it is not empty, plays in the place of the policy's Q. A tape, which must be of
  /// the same episode, stands in for the environment.
  Playback(const Environment& environment, LearnedPolicy policy, Policy baseline, int persistence,
           RandomStream start, Placements placements = {}, std::shared_ptr<Tape> tape = {});

  /// The stream from which a baseline draws in the episode of this start.
  static RandomStream chanceFor(const RandomStream& start);

  /// How much of so many steps seek() can reach now: all, unless a tape is still being recorded.
  [[nodiscard]] int ready(int step) const { return tape_ && canStep() ? tape_->reach(step) : step; }

  /// Steps on, or goes back, to this many base steps or to the episode's end. Going back forgets
  /// the placements that came later.
  void seek(int step);
  /// Puts the task in this state, now. Requires canStep().
  void place(std::vector<double> state);

  [[nodiscard]] const LearnedPolicy& policy() const { return policy_; }
  [[nodiscard]] bool isBaseline() const { return baseline_.begin != nullptr; }
  [[nodiscard]] int persistence() const { return persistence_; }
  [[nodiscard]] const Placements& placements() const { return placements_; }
  [[nodiscard]] const std::shared_ptr<Tape>& tape() const { return tape_; }
  [[nodiscard]] const Rollout& rollout() const { return rollout_; }
  [[nodiscard]] bool canStep() const {
    return (policy_.q || isBaseline()) && !failed_ && !rollout_.finished();
  }
  /// How the episode ended; empty until it has.
  [[nodiscard]] std::string_view ending() const;
  [[nodiscard]] std::span<const Hold> holds() const { return holds_; }
  /// The latest states, up to the present one.
  [[nodiscard]] const std::deque<std::vector<double>>& trail() const { return trail_; }
  /// Q at the latest decision, or at the start before there is one. A baseline has none.
  [[nodiscard]] std::span<const double> values() const { return values_; }
  /// The most that the best action has led another by, so far: a scale for the values.
  [[nodiscard]] double widestGap() const { return widestGap_; }
  /// The picture at a time in base steps, which lies within the latest step or after it. Traces
  /// share their scales with those beside them.
  [[nodiscard]] Scene scene(double time, std::span<const Playback> beside = {}) const;

 private:
  void begin();
  int decide(StateView state);
  void advance(const ActionChooser& choose);
  void arrive();
  void rewind(int step);

  LearnedPolicy policy_;
  Policy baseline_;
  ActionChooser chooser_;  ///< The baseline's, for this episode.
  int persistence_;
  RandomStream start_;
  Placements placements_;
  std::shared_ptr<Tape> tape_;
  bool awaitsStart_;  ///< Of its tape.
  Rollout rollout_;
  bool terminal_ = false;
  bool failed_ = false;
  std::vector<Hold> holds_;
  std::deque<std::vector<double>> trail_;
  std::vector<double> values_;
  double widestGap_ = 0;
};

}  // namespace pfqi
