#pragma once

#include <span>
#include <string>
#include <vector>

namespace pfqi {

/// The states in a table with a header, one after another. Columns are found by these names, with
/// or without a unit, or else by names that give their order, as s0 and s1 do. Throws InputError.
std::vector<double> readStates(const std::string& path, std::span<const std::string> names);

}  // namespace pfqi
