#include "ui/viewer/player.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pfqi {
namespace {

/// Long enough to read how the episodes ended.
constexpr double secondsBetweenEpisodes = 1.2;
/// After a stall, carry on from where the picture was.
constexpr double longestFrameSeconds = 0.1;
/// Every base step may cost a call of Q in every lane.
constexpr double highestStepRate = 2000;
constexpr double lowestStepRate = 0.2;

}  // namespace

Player::Player(Task task, Experiment experiment)
    : task_(std::move(task)),
      experiment_(std::move(experiment)),
      arms_(Results(experiment_).arms()) {
  const int armCount = static_cast<int>(arms_.size());
  for (int arm = 0; arm < armCount; ++arm) {
    newest_.push_back({.arm = arm, .iteration = 0, .q = nullptr});
  }
  choices_.push_back(asLearned(0));
  if (armCount > 1) {
    choices_.push_back(asLearned(armCount / 2));
  }
  speed_ = std::ranges::min(speeds(), {}, [&](double speed) {
    return std::abs(std::log(speed / task_.stepSeconds / task_.watchedStepsPerSecond));
  });
  restart();
}

void Player::setPolicy(const LearnedPolicy& policy) {
  newest_.at(policy.arm) = policy;
  const bool awaited = std::ranges::any_of(lanes_, [&](const Playback& lane) {
    return lane.policy().arm == policy.arm && !lane.policy().q;
  });
  if (time_ == 0 || (awaited && !paused_)) {
    restart();
  }
}

void Player::setRecommendedArm(int arm) {
  // The first arm is on show already, and whichever is beside it serves as a comparison.
  if (userChose_ || arm == 0) {
    return;
  }
  choices_.back() = asLearned(arm);
  if (time_ == 0) {
    restart();
  }
}

void Player::showArm(int arm) {
  std::vector<Choice> choices = shown();
  if (std::ranges::count(choices, asLearned(arm)) == 0) {
    choices.resize(std::max<std::size_t>(choices.size(), 2));
    choices.back() = asLearned(arm);
  }
  paused_ = false;
  choose(std::move(choices));
}

void Player::setLaneArm(int lane, int arm) {
  std::vector<Choice> choices = shown();
  Choice& choice = choices[lane];
  choice = choice == asLearned(choice.arm) ? asLearned(arm) : Choice{arm, choice.persistence};
  choose(std::move(choices));
}

void Player::setLanePersistence(int lane, int persistence) {
  std::vector<Choice> choices = shown();
  choices[lane].persistence = persistence;
  choose(std::move(choices));
}

void Player::addLane() {
  std::vector<Choice> choices = shown();
  int arm = 0;
  while (arm + 1 < std::ssize(arms_) && std::ranges::count(choices, arm, &Choice::arm) > 0) {
    ++arm;
  }
  choices.push_back(asLearned(arm));
  choose(std::move(choices));
}

void Player::removeLane(int lane) {
  std::vector<Choice> choices = shown();
  choices.erase(choices.begin() + lane);
  choose(std::move(choices));
}

void Player::togglePlaying() {
  paused_ = hasPolicy() && !paused_;
}

void Player::step(int count) {
  if (hasPolicy()) {
    paused_ = true;
    seek(std::max(std::ceil(time_) + count, 0.0));
  }
}

void Player::restart() {
  const RandomStream start(
      {.seed = experiment_.seed, .purpose = Purpose::Playback, .index = startIndex_});
  lanes_.clear();
  for (const Choice& choice : choices_) {
    lanes_.emplace_back(task_, experiment_, newest_[choice.arm], choice.persistence, start);
  }
  seek(0);
}

void Player::newStart() {
  ++startIndex_;
  restart();
}

void Player::advance(double seconds) {
  if (!playing()) {
    return;
  }
  seconds = std::min(seconds, longestFrameSeconds);
  if (std::ranges::any_of(lanes_, &Playback::canStep) || time_ != std::ceil(time_)) {
    seek(time_ + seconds * speed_ / task_.baseStepSeconds(experiment_));
    return;
  }
  secondsAtEnd_ += seconds;
  if (secondsAtEnd_ >= secondsBetweenEpisodes) {
    restart();
  }
}

bool Player::hasPolicy() const {
  return std::ranges::any_of(newest_, [](const LearnedPolicy& policy) { return bool(policy.q); });
}

bool Player::hasNews() const {
  return shown() != choices_ || std::ranges::any_of(lanes_, [&](const Playback& lane) {
           return lane.policy().q != newest_[lane.policy().arm].q;
         });
}

std::vector<double> Player::speeds() const {
  std::vector<double> offered;
  for (const double speed : {0.01, 0.03, 0.1, 0.25, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 20.0, 50.0,
                             120.0, 300.0, 1200.0, 3600.0, 12e3, 36e3}) {
    const double stepRate = speed / task_.baseStepSeconds(experiment_);
    if (stepRate >= lowestStepRate && (stepRate <= highestStepRate || offered.empty())) {
      offered.push_back(speed);
    }
  }
  return offered;
}

std::vector<Player::Choice> Player::shown() const {
  std::vector<Choice> choices;
  for (const Playback& lane : lanes_) {
    choices.push_back({lane.policy().arm, lane.persistence()});
  }
  return choices;
}

void Player::choose(std::vector<Choice> choices) {
  choices_ = std::move(choices);
  userChose_ = true;
  restart();
}

// The lanes run up to a step ahead of the clock, so that the picture can move within a step.
void Player::seek(double time) {
  int furthest = 0;
  for (Playback& lane : lanes_) {
    lane.seek(static_cast<int>(std::ceil(time)));
    furthest = std::max(furthest, lane.rollout().steps());
  }
  time_ = std::min<double>(time, furthest);
  secondsAtEnd_ = 0;
}

}  // namespace pfqi
