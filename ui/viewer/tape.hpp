#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/problem/problem.hpp"

namespace pfqi {

/// One episode of the user's own simulator, recorded on another thread a little ahead of the
/// viewer, so that no step of it ever blocks the window. Any thread may use it.
class Tape {
 public:
  /// With no chooser it stays at the stage's poster.
  Tape(const Stage& stage, std::vector<std::string> stateNames, ActionChooser choose,
       int persistence, RandomStream start);
  ~Tape();
  Tape(const Tape&) = delete;
  Tape& operator=(const Tape&) = delete;

  /// Asks for so many steps, and returns how many of them can be played: -1 before the start is
  /// known.
  int reach(int steps);
  /// Its simulators play the tape, whatever the actions. Where that has failed, so do they.
  [[nodiscard]] Environment environment() const;
  /// The simulator's own picture, or before the start the poster.
  [[nodiscard]] std::optional<Scene> frameAt(int step) const;
  [[nodiscard]] std::string failure() const;

 private:
  struct Reel;
  class Replay;

  std::shared_ptr<Reel> reel_;  // The recorder shares it, and is never waited for.
};

}  // namespace pfqi
