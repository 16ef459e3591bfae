#pragma once

#include <exception>
#include <new>
#include <string>

namespace pfqi {

/// What to tell the user of a failure.
inline std::string errorText(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr
             ? "There is not enough memory. Fewer trees, larger leaves, a smaller batch or fewer "
               "threads need less."
             : error.what();
}

}  // namespace pfqi
