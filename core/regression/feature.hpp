#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace pfqi {

inline constexpr std::size_t maxFeatures = 256;
/// Features stay within plus and minus this, which leaves the highest keys free to name a tree's
/// leaves.
inline constexpr float featureLimit = 1e30F;

/// A feature's value as an integer of the same order, which compares faster than a float.
using FeatureKey = std::uint32_t;

inline FeatureKey toKey(float feature) {
  const auto bits = std::bit_cast<FeatureKey>(feature + 0.0F);  // The sum turns -0 into 0.
  return bits ^ (static_cast<FeatureKey>(static_cast<std::int32_t>(bits) >> 31) | 0x80000000U);
}

inline float fromKey(FeatureKey key) {
  return std::bit_cast<float>((key >> 31) != 0 ? key ^ 0x80000000U : ~key);
}

}  // namespace pfqi
