#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/results/results.hpp"
#include "ui/viewer/playback.hpp"

namespace pfqi {

/// The viewer without its widgets: lanes that play from one start on one clock, over and over.
class Player {
 public:
  static constexpr int maxLanes = 4;

  /// The experiment must be valid.
  Player(Task task, Experiment experiment);

  void setPolicy(const LearnedPolicy& policy);
  void setRecommendedArm(int arm);

  // The user's choices. Each restarts the episode, and ends the following of the recommendation.
  void showArm(int arm);
  /// A lane that ran at its arm's own k goes on to run at the new arm's.
  void setLaneArm(int lane, int arm);
  void setLanePersistence(int lane, int persistence);
  void addLane();
  void removeLane(int lane);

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

  [[nodiscard]] const Task& task() const { return task_; }
  [[nodiscard]] const Experiment& experiment() const { return experiment_; }
  [[nodiscard]] std::span<const Arm> arms() const { return arms_; }
  [[nodiscard]] std::span<const Playback> lanes() const { return lanes_; }
  [[nodiscard]] bool hasPolicy() const;
  /// Whether a restart would bring other or newer policies.
  [[nodiscard]] bool hasNews() const;
  [[nodiscard]] bool playing() const { return hasPolicy() && !paused_; }
  /// In base steps since the start.
  [[nodiscard]] double time() const { return time_; }
  [[nodiscard]] double speed() const { return speed_; }
  /// Ascending; only those that the GUI thread can keep up with.
  [[nodiscard]] std::vector<double> speeds() const;

 private:
  struct Choice {
    int arm = 0;
    int persistence = 1;
    bool operator==(const Choice&) const = default;
  };

  [[nodiscard]] Choice asLearned(int arm) const { return {arm, arms_[arm].persistence}; }
  [[nodiscard]] std::vector<Choice> shown() const;
  void choose(std::vector<Choice> choices);
  void seek(double time);

  Task task_;
  Experiment experiment_;
  std::vector<Arm> arms_;
  std::vector<LearnedPolicy> newest_;  ///< By arm.
  std::vector<Choice> choices_;        ///< What the lanes become at the next restart.
  bool userChose_ = false;
  std::vector<Playback> lanes_;

  std::uint64_t startIndex_ = 0;
  bool paused_ = false;
  double speed_ = 1;
  double time_ = 0;
  double secondsAtEnd_ = 0;
};

}  // namespace pfqi
