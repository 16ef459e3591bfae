#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/prices/prices.hpp"

// The stored form of what was read from the user's files, which docs/result-file.md describes.

namespace pfqi {

std::vector<std::uint8_t> encodePrices(const Prices& prices);
/// Throws InputError unless the bytes are prices that can be traded.
Prices decodePrices(std::span<const std::uint8_t> bytes);

}  // namespace pfqi
