#pragma once

#include <string>
#include <vector>

#include "core/problem/problem.hpp"

namespace pfqi {

/// "trees = 30" for each thing in which `experiment` differs from `other`, with its own value.
std::vector<std::string> differences(const Experiment& experiment, const Experiment& other);

/// The `pfqi run` that gives these numbers, quoted for a POSIX shell. It leaves to the preset
/// whatever it can.
std::string commandLine(const Problem& problem, const std::string& out);

/// " --key value", as a shell takes it.
std::string flagText(std::string_view key, const std::string& value);

}  // namespace pfqi
