#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "core/store/result_file.hpp"

namespace pfqi {

/// Joins all the finished shards of one experiment, given in any order, into the result that one
/// machine would have made. Throws InputError, and writes nothing, if they are not that.
void mergeShards(std::span<const std::string> paths, std::span<const Task> tasks,
                 const std::filesystem::path& out, IfExists ifExists);

}  // namespace pfqi
