#pragma once

#include <cstdint>
#include <span>

#include <nlohmann/json.hpp>

namespace pfqi {

/// Throws nlohmann::json::exception for bad CBOR, and for any that is nested more deeply than a
/// result file's.
nlohmann::json readCbor(std::span<const std::uint8_t> bytes);

}  // namespace pfqi
