#pragma once

#include <nlohmann/json.hpp>

#include "core/forest/tree.hpp"

namespace pfqi {

/// The stored form, which docs/result-file.md describes.
nlohmann::json encodeTree(const Tree& tree);

/// Its leaves may be numbered otherwise. Throws InputError or nlohmann::json::exception.
Tree decodeTree(const nlohmann::json& json, std::size_t featureCount);

}  // namespace pfqi
