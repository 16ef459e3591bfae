#pragma once

#include "core/base/random.hpp"

namespace pfqi {

/// The numbers are part of every seed's meaning: never renumber them.
enum class TwinPart { Folds = 1, Survey, Network, Noise, Reward, End, Controller, Starts, Check };

/// `number` tells the folds, members or twins apart, and leaves room for each to have many trees.
inline StreamKey streamOf(int seed, TwinPart part, std::uint64_t number = 0) {
  return {seed, 0, static_cast<int>(part), Purpose::Twin, number << 32};
}

}  // namespace pfqi
