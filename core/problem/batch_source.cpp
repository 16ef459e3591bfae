#include "core/problem/batch_source.hpp"

#include <fmt/format.h>

#include "core/base/input_error.hpp"

namespace pfqi {
namespace {

class StoredBatch final : public BatchSource {
 public:
  explicit StoredBatch(std::shared_ptr<const Batch> batch) : batch_(std::move(batch)) {}

  [[nodiscard]] BatchPlan planOf(const Arm& /*arm*/, int /*run*/) const override { return {}; }

  [[nodiscard]] SourcedBatch batchOf(const BatchPlan& /*plan*/, const Fingerprints& /*earlier*/,
                                     const RunControl& /*control*/) const override {
    return {batch_};
  }

  [[nodiscard]] std::string placeOf(const BatchPlan& /*plan*/) const override { return {}; }

 private:
  std::shared_ptr<const Batch> batch_;
};

class CollectedBatches final : public BatchSource {
 public:
  CollectedBatches(Environment environment, Spaces spaces, const Experiment& experiment)
      : environment_(std::move(environment)),
        spaces_(std::move(spaces)),
        settings_(experiment.collection),
        seed_(experiment.seed) {}

  [[nodiscard]] BatchPlan planOf(const Arm& arm, int run) const override {
    return arm.method == Method::PersistentFqi
               ? BatchPlan{run, arm.episodes, arm.persistence, arm.persistence}
               : BatchPlan{run, arm.episodes, settings_.samplingPersistence};
  }

  [[nodiscard]] SourcedBatch batchOf(const BatchPlan& plan, const Fingerprints& earlier,
                                     const RunControl& control) const override {
    auto batch =
        std::make_shared<const Batch>(collectBatch(environment_, spaces_, plan, seed_, control));
    const Fingerprint fingerprint = fingerprintOf(*batch);
    if (const auto known = earlier.find(plan);
        known != earlier.end() && known->second != fingerprint) {
      throw InputError(fmt::format(
          "The simulator no longer gives the batch that run {} learned from, so going on would mix "
          "two sets of data. Use the version and the kind of machine that began this result, or "
          "run it again.",
          plan.run + 1));
    }
    return {std::move(batch), fingerprint};
  }

  // A study has many batches in a run, and the same is often true of most.
  [[nodiscard]] std::string placeOf(const BatchPlan& plan) const override {
    return settings_.study == Study::None ? fmt::format("Run {}: ", plan.run + 1)
                                          : "Of some of the study's batches: ";
  }

 private:
  Environment environment_;
  Spaces spaces_;
  CollectionSettings settings_;
  int seed_;
};

}  // namespace

std::shared_ptr<const BatchSource> storedBatch(std::shared_ptr<const Batch> batch) {
  return std::make_shared<const StoredBatch>(std::move(batch));
}

std::shared_ptr<const BatchSource> collectedBatches(Environment environment, Spaces spaces,
                                                    const Experiment& experiment) {
  return std::make_shared<const CollectedBatches>(std::move(environment), std::move(spaces),
                                                  experiment);
}

}  // namespace pfqi
