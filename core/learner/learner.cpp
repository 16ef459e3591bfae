#include "core/learner/learner.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/input_error.hpp"

namespace pfqi {

void requireOwnMemory(bool fits, std::span<const double> memory) {
  if (!fits || !std::ranges::all_of(memory, [](double number) { return std::isfinite(number); })) {
    throw InputError("A checkpoint in the result file does not match its experiment.");
  }
}

}  // namespace pfqi
