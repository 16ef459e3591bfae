#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace pfqi {

/// "640 kB", "1.5 GB"
std::string sizeText(std::size_t bytes);

/// The tightest limit on a process's cgroup and those above it, in version 1 or 2. `memberships` is
/// its /proc/PID/cgroup.
std::size_t cgroupMemoryLimit(const std::filesystem::path& memberships,
                              const std::filesystem::path& mount);

/// Throws InputError if this process cannot have so much. `job` starts the sentence.
void requireMemory(std::size_t bytes, std::string_view job);

}  // namespace pfqi
