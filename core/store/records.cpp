#include "core/store/records.hpp"

#include <algorithm>
#include <iterator>

namespace pfqi {

void Records::append(Records later) {
  const auto join = [](auto& list, auto& more) {
    std::ranges::move(more, std::back_inserter(list));
  };
  for (const Checkpoint& checkpoint : later.checkpoints) {
    std::erase_if(states, [&](const LearnerState& outdated) {
      return outdated.arm == checkpoint.arm && outdated.run == checkpoint.run && !outdated.kept;
    });
  }
  join(checkpoints, later.checkpoints);
  join(notes, later.notes);
  join(states, later.states);
  join(policies, later.policies);
  join(baselines, later.baselines);
  fingerprints.merge(later.fingerprints);
  batches.merge(later.batches);
  for (auto& [key, returns] : later.scores) {
    scores[key] = std::move(returns);
  }
  if (later.twins) {
    twins = std::move(later.twins);
  }
  if (later.advice) {
    advice = std::move(later.advice);
  }
}

}  // namespace pfqi
