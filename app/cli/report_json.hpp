#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "core/store/result_file.hpp"

namespace pfqi::cli {

/// The keys are a contract with users' scripts, which docs/command-line.md states.
std::string reportJson(const StoredResult& stored, const Task& task);

/// Indented, and valid whatever bytes the user's text holds.
std::string jsonText(const nlohmann::ordered_json& json);

}  // namespace pfqi::cli
