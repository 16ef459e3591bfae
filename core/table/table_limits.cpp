#include "core/table/table_limits.hpp"

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/memory.hpp"
#include "core/base/text.hpp"

namespace pfqi {

void requireRoomFor(std::size_t rows, std::size_t columns) {
  if (rows > maxTableRows) {
    throw InputError(fmt::format("It has {}, and the limit is {}.", counted(rows, "row"),
                                 fmt::group_digits(maxTableRows)));
  }
  if (columns > maxTableColumns) {
    throw InputError(fmt::format("It has {} in a row, and the limit is {}.",
                                 counted(columns, "value"), fmt::group_digits(maxTableColumns)));
  }
  // Asking the system takes longer than reading a small table.
  if (const std::size_t bytes = sizeof(double) * rows * columns; bytes > std::size_t{1} << 24) {
    requireMemory(2 * bytes, "Reading it");  // What is made of it takes as much again.
  }
}

}  // namespace pfqi
