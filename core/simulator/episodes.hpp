#pragma once

#include <functional>
#include <vector>

#include "core/simulator/rollout.hpp"

namespace pfqi {

struct EpisodeScript {
  RandomStream start;
  ActionChooser choose;
};

/// Several threads call its functions at once, for different episodes.
struct Episodes {
  std::size_t count = 0;
  int persistence = 1;
  std::shared_ptr<const OptionSet> options;
  std::function<EpisodeScript(std::size_t episode)> script;
  /// If set, it is shown each episode at its start and after every step.
  std::function<void(std::size_t episode, const Rollout&)> watch;
};

/// Plays them on the threads of the current arena, and gives their discounted returns.
std::vector<double> playEpisodes(const Environment& environment, const Episodes& episodes,
                                 const RunControl& control);

}  // namespace pfqi
