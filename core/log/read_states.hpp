#pragma once

#include <span>
#include <string>
#include <vector>

namespace pfqi {

/// The states in a CSV file with a header, one after another. Columns are found by these names or,
/// failing that, as a log's states are. Throws InputError.
std::vector<double> readStates(const std::string& path, std::span<const std::string> names);

}  // namespace pfqi
