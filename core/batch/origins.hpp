#pragma once

#include <algorithm>
#include <vector>

#include "core/batch/batch.hpp"

namespace pfqi {

/// The states from which a return is measured.
enum class Origins { FirstStates, AllStates };

/// A few long records show a plant in steady running, and their first rows are no fair sample of
/// it. `horizon` is the number of steps that a return looks ahead.
inline Origins suitableOrigins(const Batch& batch, int horizon) {
  const std::size_t episodes = batch.starts.size();
  const std::size_t meanLength = batch.transitions.size() / episodes;
  const auto ahead = static_cast<std::size_t>(horizon);
  return meanLength > 2 * ahead || (episodes < 5 && meanLength > 50) ? Origins::AllStates
                                                                     : Origins::FirstStates;
}

/// At most so many, evenly spread.
inline std::vector<StateIndex> sampleOrigins(const Batch& batch, Origins origins,
                                             std::size_t most) {
  const bool first = origins == Origins::FirstStates;
  const std::size_t all = first ? batch.starts.size() : batch.transitions.size();
  std::vector<StateIndex> states(std::min(all, most));
  for (std::size_t index = 0; index < states.size(); ++index) {
    const std::size_t position = index * all / states.size();
    states[index] = first ? batch.starts[position] : batch.transitions[position].state;
  }
  return states;
}

}  // namespace pfqi
