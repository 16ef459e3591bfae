#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/judge/scorer.hpp"
#include "core/problem/batch_shelf.hpp"
#include "core/problem/batch_source.hpp"
#include "core/results/checkpoint.hpp"
#include "core/twin/twins.hpp"

namespace pfqi {

/// The first run's final policy of one arm.
struct StoredPolicy {
  int arm = 0;
  int iteration = 0;
  std::vector<std::uint8_t> bytes;  ///< QFunction::encode()
};

/// What a learner needs to go on from a checkpoint, or to give its policy again.
struct LearnerState {
  int arm = 0;
  int run = 0;
  int iteration = 0;
  std::vector<double> numbers;
  bool kept = false;  ///< For good, and not only until the next checkpoint of its arm and run.
};

/// What one transaction adds to a result file. Each replaces any earlier record of the same thing.
struct Records {
  std::vector<Checkpoint> checkpoints;
  std::vector<Note> notes;
  std::vector<LearnerState> states;
  std::vector<StoredPolicy> policies;
  std::vector<BaselineReturn> baselines;
  Fingerprints fingerprints;
  BatchShelf::Batches batches;  ///< Of the user's simulator.
  Scores scores;
  std::optional<Advice> advice;
  std::shared_ptr<const Twins> twins;

  void append(Records later);
};

}  // namespace pfqi
