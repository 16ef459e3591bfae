#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/base/job_control.hpp"
#include "core/batch/fingerprint.hpp"
#include "core/log/log_source.hpp"
#include "core/outside/simulator_source.hpp"
#include "core/simulator/environment.hpp"
#include "core/simulator/spaces.hpp"

namespace pfqi {

/// A simulator of the user's that has been started, and what some test episodes showed of it.
struct OwnSimulator {
  SimulatorSource source;
  Spaces spaces;
  Environment environment;  ///< With the horizon that it has, or else a usual one.
  bool hasHorizon = false;

  bool repeats = true;  ///< The same seed and actions give the same episode.
  bool seedMatters = true;
  /// Of the first test episodes, if it repeats. It tells when the simulator has been changed.
  std::optional<Fingerprint> behaviour;

  /// In a few coarse grades, so that the defaults that follow from it seldom vary between runs.
  double secondsPerStep = 0;
  int explorativeHold = 1;  ///< The persistence at which random actions earned most, at their best.
  double usualLength = 0;   ///< Of an episode of those.
  Batch testEpisode;
  Scene frame;  ///< Of a start. It has no shapes if the simulator draws none.

  [[nodiscard]] bool isSlow() const;
  /// What two cores can simulate in about 40 s.
  [[nodiscard]] double affordableSteps() const { return 80 / secondsPerStep; }
  /// What a reader of its results must know; usually nothing.
  [[nodiscard]] std::string caveat() const;
  /// All that was understood, in lines.
  [[nodiscard]] std::string summaryText() const;
  /// The test episode as traces.
  [[nodiscard]] Scene traces() const;
};

/// The one way in which the user's code comes to run, so the user must have agreed to it. Of
/// `reading`, it takes the levels of the actions and the formulas. Throws InputError.
std::shared_ptr<const OwnSimulator> startSimulator(SimulatorSource source, const LogSource& reading,
                                                   JobControl& control);

}  // namespace pfqi
