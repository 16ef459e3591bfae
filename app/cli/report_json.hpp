#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "core/results/figure.hpp"
#include "core/store/result_file.hpp"

namespace pfqi::cli {

/// Its mean and ci95, or null.
nlohmann::ordered_json estimateJson(const std::optional<Estimate>& estimate);

/// The keys are a contract with users' scripts, which docs/command-line.md states.
std::string reportJson(const StoredResult& stored, const Summary& summary,
                       std::span<const Figure> figures);

}  // namespace pfqi::cli
