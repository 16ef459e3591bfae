#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <vector>

#include "core/problem/problem.hpp"
#include "core/results/learned_policy.hpp"
#include "core/results/results.hpp"

namespace pfqi {

class LearnerFactory;

/// Gives policies from a result file, even one being written. Those that the file does not hold are
/// trained again from the nearest learner's state, which can take seconds. Any thread may use it. A
/// damaged file gives an InputError.
class PolicyArchive {
 public:
  PolicyArchive(std::filesystem::path path, Problem problem);
  ~PolicyArchive();

  /// At one of the arm's checkpoints in the first run.
  LearnedPolicy at(int arm, int iteration, const RunControl& control);
  /// Empty if the file holds nothing to give it from.
  std::optional<LearnedPolicy> latest(int arm, int run, const RunControl& control);
  /// The first run's, of each arm that has one.
  std::vector<LearnedPolicy> latest(const RunControl& control);
  /// The same of one arm. Throws InputError if it has none.
  LearnedPolicy require(int arm, const RunControl& control);

 private:
  std::optional<LearnedPolicy> find(int arm, int run, std::optional<int> iteration,
                                    const RunControl& control);
  std::shared_ptr<const LearnerFactory> factoryFor(const BatchPlan& plan,
                                                   const Fingerprints& fingerprints,
                                                   const RunControl& control);

  const std::filesystem::path path_;
  const Problem problem_;

  std::mutex mutex_;  // Guards the last factory, which the next call usually wants too.
  std::shared_ptr<const LearnerFactory> factory_;
  BatchPlan plan_;
};

/// A choice as a user asks for it.
struct ChoiceRequest {
  std::optional<int> arm;    ///< By default, the advised one.
  std::optional<int> runAt;  ///< By default the advised k', or with an arm that arm's own k.
};

/// Throws InputError if it needs advice and there is none yet.
Choice choiceOf(const Results& results, const ChoiceRequest& request);

}  // namespace pfqi
