#include "core/base/random.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <Random123/philox.h>
#include <boost/math/distributions/normal.hpp>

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

double RandomStream::exponential() {
  return -std::log(1 - uniform());
}

void RandomStream::fillWithNormals(std::span<double> deviates) {
  constexpr std::size_t count = 1 << 16;
  static const std::vector<float> quantiles = [] {
    std::vector<float> table(count);
    for (std::size_t index = 0; index < count; ++index) {
      const double share = (static_cast<double>(index) + 0.5) / count;
      table[index] = static_cast<float>(quantile(boost::math::normal(), share));
    }
    return table;
  }();
  for (std::size_t first = 0; first < deviates.size(); first += 4) {
    const std::uint64_t word = bits();
    for (std::size_t part = 0; part < 4; ++part) {
      deviates[first + part] = quantiles[word >> (16 * part) & (count - 1)];
    }
  }
}

int RandomStream::below(int count) {
  return static_cast<int>(bits() % static_cast<std::uint64_t>(count));
}

}  // namespace pfqi
