#include "core/base/random.hpp"

#include <algorithm>

#include <Random123/philox.h>

namespace pfqi {

std::uint64_t RandomStream::bits() {
  const std::size_t position = drawn_ % block_.size();
  if (position == 0) {
    const auto word = [](auto value) { return static_cast<std::uint64_t>(value); };
    const auto block = r123::Philox4x64{}({{word(key_.run), word(key_.arm), key_.index, drawn_}},
                                          {{word(key_.seed), word(key_.purpose)}});
    std::copy(block.begin(), block.end(), block_.begin());
  }
  ++drawn_;
  return block_[position];
}

// The standard distributions differ between standard libraries, so a seed would not carry over.
double RandomStream::uniform(double low, double high) {
  return low + (high - low) * (static_cast<double>(bits() >> 11) * 0x1p-53);
}

int RandomStream::below(int count) {
  return static_cast<int>(bits() % static_cast<std::uint64_t>(count));
}

}  // namespace pfqi
