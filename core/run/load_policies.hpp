#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "core/results/results.hpp"
#include "core/run/learned_policy.hpp"
#include "core/task/task.hpp"

namespace pfqi {

/// The latest policy of each arm in a result file. That of an unfinished arm is fitted again from
/// its targets, so this can take seconds. Throws InputError for a damaged file.
std::vector<LearnedPolicy> loadPolicies(const std::filesystem::path& path, const Task& task,
                                        const Experiment& experiment);

/// Only the one at this persistence, or by default the recommended one.
LearnedPolicy loadPolicy(const std::filesystem::path& path, const Task& task,
                         const Results& results, std::optional<int> persistence);

}  // namespace pfqi
