#pragma once

#include <array>
#include <cstddef>

namespace pfqi {

/// For each set of lanes, its members in order. Looking them up is several times as fast as
/// Highway's Compress, which GCC makes copy its table at every call.
template <class Lane, std::size_t lanes>
alignas(64) inline constexpr auto lanesOfSet = [] {
  std::array<std::array<Lane, lanes>, 1 << lanes> lists{};
  for (std::size_t set = 0; set < lists.size(); ++set) {
    for (std::size_t lane = 0, listed = 0; lane < lanes; ++lane) {
      if ((set >> lane & 1) != 0) {
        lists[set][listed++] = static_cast<Lane>(lane);
      }
    }
  }
  return lists;
}();

}  // namespace pfqi
