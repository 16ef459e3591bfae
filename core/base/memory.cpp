#include "core/base/memory.hpp"

#include <algorithm>
#include <fstream>
#include <limits>

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"

namespace pfqi {
namespace {

std::size_t memoryLimit() {
  std::size_t limit = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  if (rlimit own{}; getrlimit(RLIMIT_AS, &own) == 0) {
    limit = std::min<std::size_t>(limit, own.rlim_cur);
  }
  return std::min(limit, cgroupMemoryLimit("/proc/self/cgroup", "/sys/fs/cgroup"));
}

}  // namespace

std::size_t cgroupMemoryLimit(const std::filesystem::path& memberships,
                              const std::filesystem::path& mount) {
  std::size_t limit = std::numeric_limits<std::size_t>::max();
  std::ifstream lines(memberships);
  // A line is "number:controllers:group", with no controllers in version 2.
  for (std::string number, controllers, group; std::getline(lines, number, ':') &&
                                               std::getline(lines, controllers, ':') &&
                                               std::getline(lines, group);) {
    if (!controllers.empty() && std::ranges::count(words(controllers, ","), "memory") == 0) {
      continue;
    }
    std::filesystem::path folder = mount / controllers;
    for (const std::filesystem::path& name : std::filesystem::path(group)) {
      folder /= name.relative_path();
      const char* file = controllers.empty() ? "memory.max" : "memory.limit_in_bytes";
      if (std::size_t own = 0; std::ifstream(folder / file) >> own) {
        limit = std::min(limit, own);
      }
    }
  }
  return limit;
}

std::string sizeText(std::size_t bytes) {
  const auto size = static_cast<double>(bytes);
  return size >= 1e9   ? fmt::format("{:.1f} GB", size / 1e9)
         : size >= 1e6 ? fmt::format("{:.0f} MB", size / 1e6)
                       : fmt::format("{:.0f} kB", size / 1e3);
}

void requireMemory(std::size_t bytes, std::string_view job) {
  if (const std::size_t limit = memoryLimit(); bytes > limit) {
    throw InputError(fmt::format("{} needs about {} of memory, and there is {}.", job,
                                 sizeText(bytes), sizeText(limit)));
  }
}

}  // namespace pfqi
