#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include <QString>

#include "core/problem/problem.hpp"
#include "core/shrink/rule_tree.hpp"
#include "ui/viewer/contestant.hpp"
#include "ui/viewer/playback.hpp"

namespace pfqi {

/// The viewer without its widgets: lanes that play from one start on one clock, over and over.
/// An arm here is a position among the contestants, so it may be a baseline's or a small tree's.
class Player {
 public:
  static constexpr int maxLanes = 4;

  explicit Player(Problem problem);

  void setPolicy(const LearnedPolicy& policy);
  /// Until the user chooses, it plays beside the logged controller, or else the first arm.
  void setAdvised(Choice advised);
  /// The iterations at which the arm has had a policy, ascending.
  void setCheckpoints(int arm, std::vector<int> iterations);
  /// One of those that awaited() asked for.
  void setEarlierPolicy(const LearnedPolicy& policy);

  // The user's choices. Each restarts the episode, and ends the following of the advice.
  void show(Choice wanted);
  void showArm(int arm) { show(asLearned(arm)); }
  /// Plays the two side by side. The tree is the last contestant, in place of any earlier one.
  void showSmallTree(const std::shared_ptr<const RuleTree>& tree, Choice teacher);
  /// A lane that ran at its arm's own k goes on to run at the new arm's.
  void setLaneArm(int lane, int arm);
  void setLanePersistence(int lane, int persistence);
  void addLane();
  void removeLane(int lane);

  /// Plays each arm's policy as it was by then, or with none its newest.
  void setIteration(std::optional<int> iteration);
  /// These two do nothing unless the stage can be pushed.
  void startFrom(const std::vector<double>& state);
  void push(Point shove);

  void togglePlaying();
  /// Pauses, and moves by this many base steps, forwards or back.
  void step(int count);
  /// Plays the same start again, with the newest policies.
  void restart();
  void newStart();
  /// The task's seconds for each second on the clock.
  void setSpeed(double speed) { speed_ = speed; }
  /// Lets time pass on the clock.
  void advance(double seconds);

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] const Stage& stage() const { return problem_.stage; }
  [[nodiscard]] const Spaces& spaces() const { return problem_.spaces; }
  [[nodiscard]] std::span<const Arm> arms() const { return problem_.arms; }
  [[nodiscard]] std::span<const Contestant> contestants() const { return contestants_; }
  [[nodiscard]] const Contestant& contestantIn(const Playback& lane) const {
    return contestants_[lane.policy().arm];
  }
  [[nodiscard]] bool playsSmallTree(const Playback& lane) const {
    return !lane.isBaseline() && lane.policy().arm >= std::ssize(arms());
  }
  [[nodiscard]] bool canPush() const { return stage().environment.push != nullptr; }
  /// If so, its policies choose among options, which stop by themselves and so have no k'.
  [[nodiscard]] bool hasOptions() const { return problem_.model != nullptr; }
  [[nodiscard]] std::span<const Playback> lanes() const { return lanes_; }
  [[nodiscard]] bool hasPolicy() const;
  [[nodiscard]] std::optional<int> iteration() const { return iteration_; }
  /// Of any arm on show, ascending.
  [[nodiscard]] std::vector<int> checkpoints() const;
  /// The earlier policies that the lanes are waiting for, with no Q.
  [[nodiscard]] std::vector<LearnedPolicy> awaited() const;
  /// The lane's episode once more, from its start.
  [[nodiscard]] Playback replay(const Playback& lane) const;
  /// Of an action, or of one of the lane's options.
  [[nodiscard]] QString choiceName(const Playback& lane, int choice) const;
  /// Whether a restart would bring other or newer policies.
  [[nodiscard]] bool hasNews() const;
  [[nodiscard]] bool playing() const { return hasPolicy() && !paused_; }
  /// For steps of the user's simulator, so time must go on passing even in a pause.
  [[nodiscard]] bool waiting() const { return soughtTime_.has_value(); }
  /// In base steps since the start.
  [[nodiscard]] double time() const { return time_; }
  [[nodiscard]] double speed() const { return speed_; }
  /// If so, a speed counts steps, since the task has no time that is worth keeping to.
  [[nodiscard]] bool countsSteps() const { return stage().stepSeconds == 0; }
  [[nodiscard]] double stepsPerSecond() const { return speed_ / secondsPerStep(); }
  /// Ascending; only those that the GUI thread can keep up with.
  [[nodiscard]] std::vector<double> speeds() const;

 private:
  [[nodiscard]] Choice asLearned(int arm) const { return {arm, contestants_[arm].persistence}; }
  /// The logged controller or the first arm, and an arm to compare it with.
  [[nodiscard]] std::vector<Choice> usualChoices() const;
  [[nodiscard]] std::vector<Choice> shown() const;
  [[nodiscard]] double secondsPerStep() const { return countsSteps() ? 1 : stage().stepSeconds; }
  [[nodiscard]] RandomStream start() const;
  /// The iteration that the arm should play; 0 if it has none.
  [[nodiscard]] int wantedOf(int arm) const;
  /// Until the wanted one has come, the last that did.
  [[nodiscard]] const LearnedPolicy& policyOf(int arm) const;
  /// Null unless the simulator is the user's. One that an earlier lane has recorded is played
  /// again.
  [[nodiscard]] std::shared_ptr<Tape> tapeFor(Choice choice,
                                              std::span<const Playback> earlier) const;
  void choose(std::vector<Choice> choices);
  void seek(double time);

  Problem problem_;
  std::vector<Contestant> contestants_;
  std::vector<LearnedPolicy> newest_;          ///< By arm.
  std::map<int, LearnedPolicy> earlier_;       ///< By arm, for those on show.
  std::vector<std::vector<int>> checkpoints_;  ///< By arm.
  std::optional<int> iteration_;
  std::vector<Choice> choices_;  ///< What the lanes become at the next restart.
  bool userChose_ = false;
  std::vector<Playback> lanes_;

  std::uint64_t startIndex_ = 0;
  Playback::Placements ownStart_;
  bool paused_ = false;
  double speed_ = 1;
  double time_ = 0;
  std::optional<double> soughtTime_;
  double secondsAtEnd_ = 0;
};

}  // namespace pfqi
