#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/log/log.hpp"
#include "core/prices/prices.hpp"
#include "core/simulator/spaces.hpp"

// The stored form of a problem's spaces and data, which docs/result-file.md describes.

namespace pfqi {

std::vector<std::uint8_t> encodeSpaces(const Spaces& spaces);
/// Throws InputError.
Spaces decodeSpaces(std::span<const std::uint8_t> bytes);

std::vector<std::uint8_t> encodePrices(const Prices& prices);
/// Throws InputError unless the bytes are prices that can be traded.
Prices decodePrices(std::span<const std::uint8_t> bytes);

struct StoredTransition {
  std::uint32_t state;
  std::uint32_t next;
  std::uint32_t action;
  std::uint32_t terminal;
  double reward;
};

/// All of a log but its states, which are stored as they lie, and its transitions.
std::vector<std::uint8_t> encodeLogFacts(const Log& log);
std::vector<StoredTransition> encodeTransitions(const Batch& batch);
/// Throws InputError unless the parts make a log that can be learned from.
Log decodeLog(std::span<const std::uint8_t> facts, std::vector<double> states,
              std::span<const StoredTransition> transitions);

/// A whole batch of these spaces. Decoding throws InputError.
std::vector<std::uint8_t> encodeBatch(const Batch& batch);
Batch decodeBatch(std::span<const std::uint8_t> bytes, const Spaces& spaces);

}  // namespace pfqi
