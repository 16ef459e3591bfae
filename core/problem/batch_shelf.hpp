#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <tuple>

#include "core/batch/collect.hpp"
#include "core/experiment/experiment.hpp"

namespace pfqi {

/// The batches that the user's simulator has given. That may be slow, absent or unable to repeat
/// itself, so a result keeps them. Any thread may use it.
class BatchShelf {
 public:
  using Batches = std::map<BatchPlan, std::shared_ptr<const Batch>>;

  /// Of a result, which are never forgotten.
  explicit BatchShelf(const Experiment& experiment = {}, Batches stored = {});

  /// Null if it is not here.
  [[nodiscard]] std::shared_ptr<const Batch> find(const Experiment& experiment,
                                                  const BatchPlan& plan) const;
  /// It may forget others that were added, those of the first run last.
  void add(const Experiment& experiment, const BatchPlan& plan, std::shared_ptr<const Batch> batch);
  [[nodiscard]] const Batches& stored() const { return stored_; }

 private:
  /// What else decides a batch: the seed, the horizon and the discount.
  using Terms = std::tuple<int, int, double>;

  struct Added {
    Terms terms;
    BatchPlan plan;
    std::shared_ptr<const Batch> batch;
  };

  static Terms termsOf(const Experiment& experiment);

  const Terms storedTerms_;
  const Batches stored_;
  mutable std::mutex mutex_;
  std::deque<Added> added_;  // Oldest first.
};

}  // namespace pfqi
