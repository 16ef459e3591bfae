#include "core/learner/learner.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/input_error.hpp"

namespace pfqi {

void requireOwnState(bool fits, std::span<const double> state) {
  if (!fits || !std::ranges::all_of(state, [](double number) { return std::isfinite(number); })) {
    throw InputError("A checkpoint in the result file does not match its experiment.");
  }
}

}  // namespace pfqi
