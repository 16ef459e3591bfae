#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "core/batch/collect.hpp"
#include "core/batch/fingerprint.hpp"
#include "core/batch/origins.hpp"
#include "core/experiment/arms.hpp"

namespace pfqi {

class BatchShelf;
class Twin;

/// Of the batches that a result has learned from.
using Fingerprints = std::map<BatchPlan, Fingerprint>;

struct SourcedBatch {
  std::shared_ptr<const Batch> batch;
  std::vector<StateIndex> origins;         ///< The states from which its return is estimated.
  std::optional<Fingerprint> fingerprint;  ///< Unless it is a log.
  bool isToBeStored = false;               ///< The seed alone may never give it again.
};

/// Where an experiment's batches come from. Any thread may use it.
class BatchSource {
 public:
  virtual ~BatchSource() = default;

  /// Arms and runs with equal plans share a batch.
  [[nodiscard]] virtual BatchPlan planOf(const Arm& arm, int run) const = 0;

  /// Throws InputError if the batch is not the one that was learned from before.
  [[nodiscard]] virtual SourcedBatch batchOf(const BatchPlan& plan, const Fingerprints& earlier,
                                             const RunControl& control) const = 0;

  /// What a note on one of its batches starts with: "Run 2: ".
  [[nodiscard]] virtual std::string placeOf(const BatchPlan& plan) const = 0;
};

/// Every arm and run has this one.
std::shared_ptr<const BatchSource> storedBatch(std::shared_ptr<const Batch> batch, Origins origins,
                                               const Timing& timing);

/// Each run imagines its own.
std::shared_ptr<const BatchSource> imaginedBatches(std::shared_ptr<const Twin> twin,
                                                   ActionSet actions, const Experiment& experiment);

/// Each run records its own, unless there is a shelf and that has it.
std::shared_ptr<const BatchSource> collectedBatches(Environment environment, Spaces spaces,
                                                    const Experiment& experiment,
                                                    std::shared_ptr<BatchShelf> shelf);

}  // namespace pfqi
