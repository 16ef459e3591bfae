#pragma once

#include <filesystem>
#include <vector>

#include "core/run/learned_policy.hpp"
#include "core/task/task.hpp"

namespace pfqi {

/// The latest policy of each arm in a result file. That of an unfinished arm is fitted again from
/// its targets, so this can take seconds. Throws InputError for a damaged file.
std::vector<LearnedPolicy> loadPolicies(const std::filesystem::path& path, const Task& task,
                                        const Experiment& experiment);

}  // namespace pfqi
