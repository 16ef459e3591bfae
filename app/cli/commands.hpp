#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/experiment/partial_experiment.hpp"
#include "core/run/training.hpp"

namespace pfqi::cli {

struct SettingFlag {
  std::string key;
  std::string value;
};

struct RunRequest {
  std::optional<std::string> experimentFile;
  std::optional<std::string> task;
  std::optional<std::string> preset;
  std::vector<std::string> priceFiles;
  std::vector<SettingFlag> settings;
  TrainingOptions training;
};

enum class ReportFormat { Text, Json };

struct InspectRequest {
  std::vector<std::string> files;
  std::vector<SettingFlag> settings;
  ReportFormat format = ReportFormat::Text;
};

/// Throws InputError, which names the flag.
void applyFlags(const std::vector<SettingFlag>& flags, PartialExperiment& experiment);

// Results go to standard output; a command that fails throws.

void envsCommand();
void runCommand(const RunRequest& request);
void inspectCommand(const InspectRequest& request);
void reportCommand(const std::filesystem::path& path, ReportFormat format);

}  // namespace pfqi::cli
