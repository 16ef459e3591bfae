#include "ui/viewer/player.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "core/base/text.hpp"
#include "core/results/figure.hpp"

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

Player::Player(Problem problem)
    : problem_(std::move(problem)),
      contestants_(contestantsOf(problem_)),
      checkpoints_(contestants_.size()),
      choices_(usualChoices()) {
  for (int arm = 0; arm < std::ssize(contestants_); ++arm) {
    newest_.push_back({.arm = arm, .iteration = 0, .q = nullptr});
  }
  speed_ = std::ranges::min(speeds(), {}, [&](double speed) {
    return std::abs(std::log(speed / secondsPerStep() / stage().stepsPerSecond));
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

void Player::setAdvised(Choice advised) {
  if (userChose_) {
    return;
  }
  choices_ = usualChoices();
  if (advised != choices_.front()) {
    choices_ = {choices_.front(), advised};
  }
  if (time_ == 0 && shown() != choices_) {
    restart();
  }
}

void Player::setCheckpoints(int arm, std::vector<int> iterations) {
  checkpoints_[arm] = std::move(iterations);
}

void Player::setEarlierPolicy(const LearnedPolicy& policy) {
  earlier_[policy.arm] = policy;
  restart();
}

void Player::show(Choice wanted) {
  std::vector<Choice> choices = shown();
  if (std::ranges::count(choices, wanted) == 0) {
    choices.resize(std::max<std::size_t>(choices.size(), 2));
    choices.back() = wanted;
  }
  paused_ = false;
  choose(std::move(choices));
}

void Player::showSmallTree(const std::shared_ptr<const RuleTree>& tree, Choice teacher) {
  contestants_ = contestantsOf(problem_);
  const auto position = static_cast<int>(contestants_.size());
  const int hue = contestants_[teacher.arm].hue == firstStudyHue ? secondStudyHue : firstStudyHue;
  contestants_.push_back({"Tree of " + counted(tree->leaves(), "rule"), hue, teacher.runAt});
  checkpoints_.resize(contestants_.size());
  newest_.resize(contestants_.size());
  newest_.back() = {.arm = position, .q = tree};
  iteration_.reset();
  paused_ = false;
  choose({teacher, asLearned(position)});
}

void Player::setLaneArm(int lane, int arm) {
  std::vector<Choice> choices = shown();
  Choice& choice = choices[lane];
  choice = choice == asLearned(choice.arm) ? asLearned(arm) : Choice{arm, choice.runAt};
  choose(std::move(choices));
}

void Player::setLanePersistence(int lane, int persistence) {
  std::vector<Choice> choices = shown();
  choices[lane].runAt = persistence;
  choose(std::move(choices));
}

void Player::addLane() {
  std::vector<Choice> choices = shown();
  int arm = 0;
  while (arm + 1 < std::ssize(arms()) && std::ranges::count(choices, arm, &Choice::arm) > 0) {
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

void Player::setIteration(std::optional<int> iteration) {
  iteration_ = iteration;
  choose(shown());
}

void Player::startFrom(const std::vector<double>& state) {
  if (canPush() && state.size() == spaces().stateNames.size()) {
    ownStart_[0] = state;
    restart();
  }
}

void Player::push(Point shove) {
  for (Playback& lane : lanes_) {
    if (canPush() && lane.canStep()) {
      std::vector<double> state = lane.trail().back();
      stage().environment.push(state, shove);
      lane.place(std::move(state));
    }
  }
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
  std::erase_if(earlier_, [&](const auto& entry) {
    return !iteration_ || std::ranges::count(choices_, entry.first, &Choice::arm) == 0;
  });
  const std::vector<Playback> earlier = std::exchange(lanes_, {});
  for (const Choice& choice : choices_) {
    lanes_.emplace_back(stage().environment, policyOf(choice.arm),
                        contestants_[choice.arm].baseline, choice.runAt, start(), ownStart_,
                        tapeFor(choice, earlier));
  }
  seek(0);
}

void Player::newStart() {
  ++startIndex_;
  ownStart_.clear();
  lanes_.clear();
  restart();
}

void Player::advance(double seconds) {
  if (!playing()) {
    if (soughtTime_) {
      seek(*soughtTime_);
    }
    return;
  }
  seconds = std::min(seconds, longestFrameSeconds);
  if (std::ranges::any_of(lanes_, &Playback::canStep) || time_ != std::ceil(time_)) {
    seek(time_ + seconds * stepsPerSecond());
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

std::vector<int> Player::checkpoints() const {
  std::set<int> all;
  for (const Playback& lane : lanes_) {
    const std::vector<int>& own = checkpoints_[lane.policy().arm];
    all.insert(own.begin(), own.end());
  }
  return {all.begin(), all.end()};
}

std::vector<LearnedPolicy> Player::awaited() const {
  std::vector<LearnedPolicy> wanted;
  for (const auto& [arm, runAt] : choices_) {
    if (policyOf(arm).iteration != wantedOf(arm) &&
        std::ranges::count(wanted, arm, &LearnedPolicy::arm) == 0) {
      wanted.push_back({arm, wantedOf(arm), nullptr});
    }
  }
  return wanted;
}

Playback Player::replay(const Playback& lane) const {
  return {stage().environment, lane.policy(), contestantIn(lane).baseline,
          lane.persistence(),  start(),       lane.placements(),
          lane.tape()};
}

QString Player::choiceName(const Playback& lane, int choice) const {
  const auto options = lane.policy().q ? lane.policy().q->options() : nullptr;
  return QString::fromStdString(options ? (*options)[choice].name : spaces().actions.label(choice));
}

bool Player::hasNews() const {
  return shown() != choices_ || std::ranges::any_of(lanes_, [&](const Playback& lane) {
           return lane.policy().q != policyOf(lane.policy().arm).q;
         });
}

std::vector<double> Player::speeds() const {
  std::vector<double> offered;
  for (const double speed : {0.01, 0.03, 0.1, 0.25, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 20.0, 50.0,
                             120.0, 300.0, 1200.0, 3600.0, 12e3, 36e3}) {
    const double stepRate = speed / secondsPerStep();
    if (stepRate >= lowestStepRate && (stepRate <= highestStepRate || offered.empty())) {
      offered.push_back(speed);
    }
  }
  return offered;
}

RandomStream Player::start() const {
  return RandomStream(
      {.seed = problem_.experiment.seed, .purpose = Purpose::Playback, .index = startIndex_});
}

int Player::wantedOf(int arm) const {
  const std::vector<int>& own = checkpoints_[arm];
  if (!iteration_ || own.empty()) {
    return newest_[arm].iteration;
  }
  const auto later = std::ranges::upper_bound(own, *iteration_);
  return std::min(later == own.begin() ? *later : *(later - 1), newest_[arm].iteration);
}

const LearnedPolicy& Player::policyOf(int arm) const {
  return wantedOf(arm) != newest_[arm].iteration && earlier_.contains(arm) ? earlier_.at(arm)
                                                                           : newest_[arm];
}

std::vector<Choice> Player::usualChoices() const {
  const int count = static_cast<int>(arms().size() / variantsOf(problem_.experiment).size());
  const int first = count * mainVariant(problem_.experiment);
  const Choice other = asLearned(first + (hasOptions() ? count - 1 : count / 2));
  const auto controller =
      std::ranges::find(contestants_, Baseline::Kind::Controller, &Contestant::kind);
  if (controller != contestants_.end()) {
    return {asLearned(static_cast<int>(controller - contestants_.begin())), other};
  }
  if (count == 1) {
    return {asLearned(first)};
  }
  return {asLearned(first), other};
}

std::vector<Choice> Player::shown() const {
  std::vector<Choice> choices;
  for (const Playback& lane : lanes_) {
    choices.push_back({lane.policy().arm, lane.persistence()});
  }
  return choices;
}

std::shared_ptr<Tape> Player::tapeFor(Choice choice, std::span<const Playback> earlier) const {
  if (!stage().environment.teams.make) {
    return nullptr;
  }
  const std::shared_ptr<const QFunction>& q = policyOf(choice.arm).q;
  for (const Playback& lane : earlier) {
    if (Choice{lane.policy().arm, lane.persistence()} == choice && lane.policy().q == q) {
      return lane.tape();
    }
  }
  const Policy policy = q ? greedyPolicy(q) : contestants_[choice.arm].baseline;
  return std::make_shared<Tape>(
      stage(), spaces().stateNames,
      policy.begin ? policy.begin(Playback::chanceFor(start())) : ActionChooser(), choice.runAt,
      start());
}

void Player::choose(std::vector<Choice> choices) {
  choices_ = std::move(choices);
  userChose_ = true;
  restart();
}

// The lanes run up to a step ahead of the clock, so that the picture can move within a step.
void Player::seek(double time) {
  int ready = static_cast<int>(std::ceil(time));
  for (const Playback& lane : lanes_) {
    ready = std::min(ready, lane.ready(static_cast<int>(std::ceil(time))));
  }
  soughtTime_ = ready < time ? std::optional(time) : std::nullopt;
  time = std::clamp<double>(ready, 0, time);
  int furthest = 0;
  for (Playback& lane : lanes_) {
    lane.seek(static_cast<int>(std::ceil(time)));
    furthest = std::max(furthest, lane.rollout().steps());
  }
  time_ = std::min<double>(time, furthest);
  secondsAtEnd_ = 0;
}

}  // namespace pfqi
