#pragma once

#include <map>
#include <vector>

#include "core/base/run_control.hpp"
#include "core/judge/baseline.hpp"
#include "core/simulator/environment.hpp"
#include "core/simulator/policy.hpp"

namespace pfqi {

/// Who makes the advice. The index B_k plays no episodes, so there is no Judge of that kind.
enum class JudgeKind { Simulator, Twin, Index };

/// Episodes that begin alike, and meet the same chances, whatever plays them.
struct Starts {
  Purpose purpose = Purpose::Evaluation;  ///< Evaluation, Race or Confirmation.
  int run = 0;
  int first = 0;
  int count = 0;
};

/// A simulator with its provenance, and the baselines that a choice has to beat in it. Any thread
/// may use it.
struct Judge {
  JudgeKind kind = JudgeKind::Simulator;
  Environment environment;
  std::map<Baseline, Policy> baselines;
  int seed = 0;
  /// By which a choice must lead each baseline, as a share of its lead over the uniform policy. It
  /// stands for the errors of a learned simulator, which no number of episodes averages away.
  double margin = 0;
  /// Its plant runs without end, so a choice must also hold up for far longer than the horizon.
  bool continuing = false;

  /// So many starts, or if the environment has only certain episodes, those that suit the purpose:
  /// all for evaluation, the first half for a race and the rest for confirmation.
  [[nodiscard]] Starts startsFor(Purpose purpose, int count, int run = 0) const;

  /// Is shown the simulator before each step. Several episodes' calls come at once, on other
  /// threads.
  using Watcher = std::function<void(std::size_t positionAmongStarts, const Simulator&)>;

  /// The discounted return of each episode, with each action held for `runAt` steps.
  [[nodiscard]] std::vector<double> play(const Policy& policy, int runAt, const Starts& starts,
                                         const RunControl& control,
                                         const Watcher& watch = {}) const;
};

}  // namespace pfqi
