#include "core/problem/batch_shelf.hpp"

#include <algorithm>
#include <numeric>

namespace pfqi {

BatchShelf::BatchShelf(const Experiment& experiment, Batches stored)
    : storedTerms_(termsOf(experiment)), stored_(std::move(stored)) {}

BatchShelf::Terms BatchShelf::termsOf(const Experiment& experiment) {
  return {experiment.seed, experiment.timing.horizon, experiment.timing.gamma};
}

std::shared_ptr<const Batch> BatchShelf::find(const Experiment& experiment,
                                              const BatchPlan& plan) const {
  const Terms terms = termsOf(experiment);
  if (terms == storedTerms_ && stored_.contains(plan)) {
    return stored_.at(plan);
  }
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find_if(
      added_, [&](const Added& each) { return each.terms == terms && each.plan == plan; });
  return found == added_.end() ? nullptr : found->batch;
}

void BatchShelf::add(const Experiment& experiment, const BatchPlan& plan,
                     std::shared_ptr<const Batch> batch) {
  constexpr std::size_t mostBytes = std::size_t{256} << 20;
  const auto bytesOf = [](const Added& each) {
    return std::span(each.batch->stateValues).size_bytes() +
           std::span(each.batch->transitions).size_bytes();
  };
  const std::scoped_lock lock(mutex_);
  while (std::transform_reduce(added_.begin(), added_.end(), std::size_t{0}, std::plus(), bytesOf) >
         mostBytes) {
    added_.erase(
        std::ranges::min_element(added_, {}, [](const Added& each) { return each.plan.run == 0; }));
  }
  added_.push_back({termsOf(experiment), plan, std::move(batch)});
}

}  // namespace pfqi
