#pragma once

#include <chrono>

#include "core/run/training.hpp"

namespace pfqi {

/// Turns the shares of work done into a rate and a time left.
class ProgressMeter {
 public:
  void addIteration(double share) {
    fraction_ += share;
    ++iterations_;
  }

  void enter(Phase phase) {
    phase_ = phase;
    learningSince_ = phase == Phase::Learning ? elapsed() : learningSince_;
  }

  /// Time counts only while the meter runs, as it does from the start.
  void setRunning(bool running) {
    before_ = elapsed();
    since_ = Clock::now();
    running_ = running;
  }

  [[nodiscard]] Progress read() const {
    Progress progress{.phase = phase_};
    progress.fraction = std::min(fraction_, 1.0);
    progress.elapsedSeconds = elapsed();
    if (iterations_ > 0 && phase_ == Phase::Learning) {
      const double learning = progress.elapsedSeconds - learningSince_;
      progress.iterationsPerSecond = iterations_ / learning;
      if (learning > 1 || fraction_ > 0.1) {
        progress.secondsLeft = learning * (1 / progress.fraction - 1);
      }
    }
    return progress;
  }

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] double elapsed() const {
    return before_ + (running_ ? std::chrono::duration<double>(Clock::now() - since_).count() : 0);
  }

  Phase phase_ = Phase::Learning;
  double learningSince_ = 0;  // Elapsed seconds.
  double fraction_ = 0;
  double iterations_ = 0;
  bool running_ = true;
  double before_ = 0;  // Seconds.
  Clock::time_point since_ = Clock::now();
};

}  // namespace pfqi
