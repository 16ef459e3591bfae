#pragma once

#include <cstddef>

namespace pfqi {

inline constexpr std::size_t maxTableRows = 10'000'000;
inline constexpr std::size_t maxTableColumns = 20'000;

/// Throws InputError if a table of this size passes a limit, or would not fit in memory.
void requireRoomFor(std::size_t rows, std::size_t columns);

}  // namespace pfqi
