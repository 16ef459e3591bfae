#pragma once

#include <atomic>

namespace pfqi {

/// Thrown through the work to end it at the user's request.
struct Stopped {};

/// Lets any thread pause or stop work that calls poll() every few milliseconds.
class RunControl {
 public:
  void pause() { change(State::Running, State::Paused); }
  void resume() { change(State::Paused, State::Running); }
  void stop() {
    state_ = State::Stopped;
    state_.notify_all();
  }

  [[nodiscard]] bool paused() const { return state_ == State::Paused; }

  /// Waits out a pause. Throws Stopped after stop().
  void poll() const {
    for (State state = state_; state != State::Running; state = state_) {
      if (state == State::Stopped) {
        throw Stopped();
      }
      state_.wait(state);
    }
  }

 private:
  enum class State { Running, Paused, Stopped };

  void change(State from, State to) {
    state_.compare_exchange_strong(from, to);
    state_.notify_all();
  }

  std::atomic<State> state_ = State::Running;
};

}  // namespace pfqi
