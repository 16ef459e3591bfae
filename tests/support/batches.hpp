#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "core/base/random.hpp"
#include "core/batch/batch.hpp"

namespace pfqi::test {

inline Batch emptyBatch(std::size_t stateSize, ActionSet actions) {
  Batch batch;
  batch.stateSize = stateSize;
  batch.actions = std::move(actions);
  return batch;
}

inline ActionSet numberedActions(int count) {
  return ActionSet::named(std::vector<std::string>(count, "action"));
}

/// Episodes of 20 steps through states drawn from [-1, 1), with uniform actions, random rewards
/// and now and then a terminal state.
inline Batch randomBatch(int transitions, std::size_t stateSize, ActionSet actions, int seed) {
  RandomStream random({.seed = seed});
  Batch batch = emptyBatch(stateSize, std::move(actions));
  const auto addState = [&] {
    std::vector<double> state(stateSize);
    std::ranges::generate(state, [&] { return random.uniform(-1, 1); });
    return batch.addState(state);
  };
  for (int i = 0; i < transitions; ++i) {
    if (i % 20 == 0 || batch.transitions.back().terminal) {
      batch.starts.push_back(addState());
    }
    const StateIndex state = batch.stateCount() - 1;
    batch.transitions.push_back({state, random.below(batch.actions.size()), random.uniform(),
                                 addState(), random.below(30) == 0});
  }
  return batch;
}

inline std::vector<double> targetsOf(
    const Batch& batch, const std::function<double(std::span<const double>, Action)>& function) {
  std::vector<double> targets;
  for (const Transition& transition : batch.transitions) {
    targets.push_back(function(batch.state(transition.state), transition.action));
  }
  return targets;
}

}  // namespace pfqi::test
