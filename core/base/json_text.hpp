#pragma once

#include <string>

#include <nlohmann/json.hpp>

namespace pfqi {

/// Valid whatever bytes the user's text holds. An indent of -1 gives one line.
inline std::string jsonText(const nlohmann::ordered_json& json, int indent = 2) {
  return json.dump(indent, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace pfqi
