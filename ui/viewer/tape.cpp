#include "ui/viewer/tape.hpp"

#include <algorithm>
#include <condition_variable>
#include <iterator>
#include <mutex>

#include <QThreadPool>

#include "core/simulator/rollout.hpp"
#include "core/simulator/traces.hpp"

namespace pfqi {
namespace {

constexpr int stepsAhead = 32;
constexpr std::size_t mostFrameBytes = std::size_t{64} << 20;

/// Enough for every pane and a film of them. It bounds the processes that the viewer needs.
QThreadPool& recorders() {
  static const auto pool = [] {
    auto own = std::make_unique<QThreadPool>();
    own->setMaxThreadCount(8);
    return own;
  }();
  return *pool;
}

}  // namespace

struct Tape::Reel {
  Environment source;
  std::vector<std::string> names;
  Scene poster;
  RunControl control;

  std::mutex mutex;  // Guards the rest.
  std::condition_variable asked;
  int wanted = 0;
  bool abandoned = false;
  bool ended = false;
  std::string failure;
  std::vector<double> states;
  std::vector<StepOutcome> outcomes;
  std::vector<Scene> frames;

  void record(const ActionChooser& choose, int persistence, RandomStream start) {
    // Policies come in bursts, and each makes the viewer start over.
    if (std::unique_lock lock(mutex);
        asked.wait_for(lock, std::chrono::milliseconds(40), [&] { return abandoned; })) {
      return;
    }
    // It holds the actions itself: a simulator that had run ahead would draw the wrong step.
    Rollout rollout(std::move(source.teams.make(1, control).front()), source, 1, start, {});
    Action held = 0;
    const auto hold = [&](StateView state) {
      return held = rollout.steps() % persistence == 0 ? choose(state) : held;
    };
    for (std::size_t bytes = 0;; rollout.step(hold)) {
      const StateView state = rollout.simulator().state();
      Scene frame = bytes < mostFrameBytes ? rollout.simulator().scene() : Scene();
      std::unique_lock lock(mutex);
      states.insert(states.end(), state.begin(), state.end());
      if (rollout.steps() > 0) {
        outcomes.push_back(rollout.last().outcome);
      }
      if (!frame.shapes.empty() && std::ssize(frames) == rollout.steps()) {
        bytes += std::get<Picture>(frame.shapes.front()).png.size();
        frames.push_back(std::move(frame));
      }
      ended = rollout.finished();
      asked.wait(lock, [&] { return ended || abandoned || rollout.steps() - stepsAhead < wanted; });
      if (ended || abandoned) {
        return;
      }
    }
  }
};

class Tape::Replay final : public TracedSimulator {
 public:
  explicit Replay(std::shared_ptr<Reel> reel) : reel_(std::move(reel)) {}

  void reset(RandomStream /*random*/) override {
    const std::scoped_lock lock(reel_->mutex);
    steps_ = 0;
    states_.assign(reel_->names.size(), 0);
    std::copy_n(reel_->states.begin(), reel_->states.empty() ? 0 : states_.size(), states_.begin());
  }

  StepOutcome step(Action /*action*/) override {
    const std::scoped_lock lock(reel_->mutex);
    if (steps_ >= reel_->outcomes.size()) {
      throw SimulationError(reel_->failure);
    }
    std::ranges::copy(std::span(reel_->states).subspan(states_.size(), reel_->names.size()),
                      std::back_inserter(states_));
    return reel_->outcomes[steps_++];
  }

  [[nodiscard]] StateView state() const override {
    return std::span(states_).last(reel_->names.size());
  }
  [[nodiscard]] Traces traces() const override {
    return {.names = reel_->names, .states = states_};
  }
  [[nodiscard]] std::string_view ending() const override { return "The episode ended"; }

 private:
  std::shared_ptr<Reel> reel_;
  std::size_t steps_ = 0;
  std::vector<double> states_;
};

Tape::Tape(const Stage& stage, std::vector<std::string> stateNames, ActionChooser choose,
           int persistence, RandomStream start)
    : reel_(std::make_shared<Reel>()) {
  reel_->source = stage.environment;
  reel_->names = std::move(stateNames);
  reel_->poster = stage.poster;
  if (!choose) {
    return;
  }
  recorders().start([reel = reel_, choose = std::move(choose), persistence, start] {
    try {
      reel->record(choose, persistence, start);
    } catch (const Stopped&) {
      return;
    } catch (const std::exception& error) {
      const std::scoped_lock lock(reel->mutex);
      reel->failure = error.what();
      reel->ended = true;
    }
  });
}

Tape::~Tape() {
  reel_->control.stop();
  const std::scoped_lock lock(reel_->mutex);
  reel_->abandoned = true;
  reel_->asked.notify_all();
}

int Tape::reach(int steps) {
  const std::scoped_lock lock(reel_->mutex);
  if (steps > reel_->wanted) {
    reel_->wanted = steps;
    reel_->asked.notify_all();
  }
  return reel_->ended            ? steps
         : reel_->states.empty() ? -1
                                 : std::min(steps, static_cast<int>(reel_->outcomes.size()));
}

Environment Tape::environment() const {
  return {[reel = reel_] { return std::make_unique<Replay>(reel); }, reel_->source.horizon,
          reel_->source.gamma};
}

std::optional<Scene> Tape::frameAt(int step) const {
  const std::scoped_lock lock(reel_->mutex);
  if (reel_->states.empty()) {
    return reel_->poster;
  }
  return step < std::ssize(reel_->frames) ? std::optional(reel_->frames[step]) : std::nullopt;
}

std::string Tape::failure() const {
  const std::scoped_lock lock(reel_->mutex);
  return reel_->failure;
}

}  // namespace pfqi
