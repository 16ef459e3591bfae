#include "core/problem/batch_source.hpp"

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/batch/coarsen.hpp"
#include "core/problem/batch_shelf.hpp"
#include "core/twin/twin_simulator.hpp"

namespace pfqi {
namespace {

/// Of more first states than this, an evenly spread sample stands for all.
constexpr std::size_t mostOrigins = 16'384;

SourcedBatch checked(std::shared_ptr<const Batch> batch, std::vector<StateIndex> origins,
                     const BatchPlan& plan, const Fingerprints& earlier) {
  const Fingerprint fingerprint = fingerprintOf(*batch);
  if (const auto known = earlier.find(plan);
      known != earlier.end() && known->second != fingerprint) {
    throw InputError(fmt::format(
        "The simulator no longer gives the batch that run {} learned from, so going on would mix "
        "two sets of data. Use the version and the kind of machine that began this result, or "
        "run it again.",
        plan.run + 1));
  }
  return {std::move(batch), std::move(origins), fingerprint};
}

class StoredBatch final : public BatchSource {
 public:
  StoredBatch(std::shared_ptr<const Batch> batch, Origins origins, const Timing& timing)
      : batch_(std::move(batch)), origins_(origins), timing_(timing) {}

  [[nodiscard]] BatchPlan planOf(const Arm& /*arm*/, int /*run*/) const override {
    return {.span = timing_.span};
  }

  [[nodiscard]] SourcedBatch batchOf(const BatchPlan& plan, const Fingerprints& /*earlier*/,
                                     const RunControl& /*control*/) const override {
    const auto batch =
        plan.span == 1
            ? batch_
            : std::make_shared<const Batch>(coarsen(*batch_, plan.span, timing_.baseGamma()));
    return {batch,
            sampleOrigins(*batch, origins_, origins_ == Origins::FirstStates ? mostOrigins : 1024)};
  }

  [[nodiscard]] std::string placeOf(const BatchPlan& /*plan*/) const override { return {}; }

 private:
  std::shared_ptr<const Batch> batch_;
  Origins origins_;
  Timing timing_;
};

class ImaginedBatches final : public BatchSource {
 public:
  ImaginedBatches(std::shared_ptr<const Twin> twin, ActionSet actions, const Experiment& experiment)
      : twin_(std::move(twin)),
        actions_(std::move(actions)),
        episodes_(experiment.twin.imaginedEpisodes),
        seed_(experiment.seed) {}

  [[nodiscard]] BatchPlan planOf(const Arm& /*arm*/, int run) const override {
    return {run, episodes_};
  }

  [[nodiscard]] SourcedBatch batchOf(const BatchPlan& plan, const Fingerprints& earlier,
                                     const RunControl& control) const override {
    auto [batch, origins] = imagineBatch(*twin_, actions_, plan.episodes, seed_, plan.run, control);
    return checked(std::make_shared<const Batch>(std::move(batch)), std::move(origins), plan,
                   earlier);
  }

  [[nodiscard]] std::string placeOf(const BatchPlan& /*plan*/) const override {
    return "In the twin: ";
  }

 private:
  std::shared_ptr<const Twin> twin_;
  ActionSet actions_;
  int episodes_;
  int seed_;
};

class CollectedBatches final : public BatchSource {
 public:
  CollectedBatches(Environment environment, Spaces spaces, Experiment experiment,
                   std::shared_ptr<BatchShelf> shelf)
      : environment_(std::move(environment)),
        spaces_(std::move(spaces)),
        experiment_(std::move(experiment)),
        shelf_(std::move(shelf)) {}

  [[nodiscard]] BatchPlan planOf(const Arm& arm, int run) const override {
    return arm.method == Method::PersistentFqi
               ? BatchPlan{run, arm.episodes, arm.persistence, arm.persistence}
               : BatchPlan{run, arm.episodes, experiment_.collection.samplingPersistence};
  }

  [[nodiscard]] SourcedBatch batchOf(const BatchPlan& plan, const Fingerprints& earlier,
                                     const RunControl& control) const override {
    std::shared_ptr<const Batch> batch = shelf_ ? shelf_->find(experiment_, plan) : nullptr;
    if (!batch) {
      batch = std::make_shared<const Batch>(
          collectBatch(environment_, spaces_, plan, experiment_.seed, control));
      if (shelf_) {
        shelf_->add(experiment_, plan, batch);
      }
    }
    SourcedBatch sourced =
        checked(batch, sampleOrigins(*batch, Origins::FirstStates, mostOrigins), plan, earlier);
    sourced.isToBeStored = shelf_ && !earlier.contains(plan);
    return sourced;
  }

  // A study has many batches in a run, and the same is often true of most.
  [[nodiscard]] std::string placeOf(const BatchPlan& plan) const override {
    return experiment_.collection.study == Study::None ? fmt::format("Run {}: ", plan.run + 1)
                                                       : "Of some of the study's batches: ";
  }

 private:
  Environment environment_;
  Spaces spaces_;
  Experiment experiment_;
  std::shared_ptr<BatchShelf> shelf_;
};

}  // namespace

std::shared_ptr<const BatchSource> storedBatch(std::shared_ptr<const Batch> batch, Origins origins,
                                               const Timing& timing) {
  return std::make_shared<const StoredBatch>(std::move(batch), origins, timing);
}

std::shared_ptr<const BatchSource> imaginedBatches(std::shared_ptr<const Twin> twin,
                                                   ActionSet actions,
                                                   const Experiment& experiment) {
  return std::make_shared<const ImaginedBatches>(std::move(twin), std::move(actions), experiment);
}

std::shared_ptr<const BatchSource> collectedBatches(Environment environment, Spaces spaces,
                                                    const Experiment& experiment,
                                                    std::shared_ptr<BatchShelf> shelf) {
  return std::make_shared<const CollectedBatches>(std::move(environment), std::move(spaces),
                                                  experiment, std::move(shelf));
}

}  // namespace pfqi
