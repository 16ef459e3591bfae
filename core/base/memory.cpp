#include "core/base/memory.hpp"

#include <algorithm>
#include <fstream>

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/base/input_error.hpp"

namespace pfqi {
namespace {

std::size_t memoryLimit() {
  std::size_t limit = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  if (rlimit own{}; getrlimit(RLIMIT_AS, &own) == 0) {
    limit = std::min<std::size_t>(limit, own.rlim_cur);
  }
  if (std::size_t container = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> container) {
    limit = std::min(limit, container);
  }
  return limit;
}

}  // namespace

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
