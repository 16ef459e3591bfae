#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "core/base/run_control.hpp"
#include "core/results/results.hpp"
#include "core/run/learned_policy.hpp"
#include "core/task/task.hpp"

namespace pfqi {

class Lesson;

/// Gives the first run's policies from a result file, even one being written. Those that the file
/// does not hold are trained again from the nearest memory, which can take seconds. Any thread may
/// use it. A damaged file gives an InputError.
class PolicyArchive {
 public:
  PolicyArchive(std::filesystem::path path, Task task, Experiment experiment);
  ~PolicyArchive();

  /// At one of the arm's checkpoints.
  LearnedPolicy at(int arm, int iteration, const RunControl& control);
  /// Empty if the arm has no checkpoint.
  std::optional<LearnedPolicy> latest(int arm, const RunControl& control);
  /// Of each arm that has one.
  std::vector<LearnedPolicy> latest(const RunControl& control);

 private:
  std::optional<LearnedPolicy> find(int arm, std::optional<int> iteration,
                                    const RunControl& control);
  std::shared_ptr<const Lesson> lessonOf(int arm, const RunControl& control);

  const std::filesystem::path path_;
  const Task task_;
  const Experiment experiment_;
  const std::vector<Arm> arms_;

  std::mutex mutex_;  // Guards the last lesson, which the next call usually wants too.
  std::shared_ptr<const Lesson> lesson_;
  int lessonArm_ = 0;
};

/// How a user names a policy: by its k, by its arm's name, or by neither for the recommended one.
struct ArmChoice {
  std::optional<int> persistence;
  std::optional<std::string> name;
};

/// The latest policy of the chosen arm. Throws InputError if there is none.
LearnedPolicy loadPolicy(const std::filesystem::path& path, const Task& task,
                         const Results& results, const ArmChoice& choice);

}  // namespace pfqi
