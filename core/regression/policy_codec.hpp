#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/cbor.hpp"
#include "core/base/input_error.hpp"

// What the decoders of stored policies have in common.

namespace pfqi {

[[noreturn]] inline void throwDamagedPolicy() {
  throw InputError("A policy in the result file is damaged.");
}

inline void requireOfPolicy(bool condition) {
  if (!condition) {
    throwDamagedPolicy();
  }
}

inline std::vector<double> finiteNumbers(const nlohmann::json& list, std::size_t count) {
  auto numbers = list.get<std::vector<double>>();
  requireOfPolicy(numbers.size() == count &&
                  std::ranges::all_of(numbers, [](double each) { return std::isfinite(each); }));
  return numbers;
}

/// Calls `decode` with the policy's CBOR map. Any key that is missing or mistyped is damage.
template <class Decode>
auto decodingPolicy(std::span<const std::uint8_t> bytes, Decode decode) {
  try {
    return decode(readCbor(bytes));
  } catch (const nlohmann::json::exception&) {
    throwDamagedPolicy();
  }
}

}  // namespace pfqi
