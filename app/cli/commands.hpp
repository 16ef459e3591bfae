#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/experiment/partial_experiment.hpp"
#include "core/run/policy_archive.hpp"
#include "core/run/training.hpp"

namespace pfqi::cli {

struct SettingFlag {
  std::string key;
  std::string value;
};

/// How a command on a result is told to start its simulator.
struct SimulatorFlags {
  bool trusted = false;
  std::vector<SettingFlag> program;  ///< In place of what the result names.
};

struct RunRequest {
  std::optional<std::string> experimentFile;
  std::optional<std::string> task;
  std::optional<std::string> preset;
  std::vector<std::string> priceFiles;
  std::vector<std::string> logFiles;
  std::vector<SettingFlag> settings;
  bool trusted = false;
  std::string shard = "0/1";
  TrainingOptions training;
};

struct ResumeRequest {
  std::string result;
  std::vector<SettingFlag> settings;
  SimulatorFlags simulator;
  int threads = 0;
};

struct MergeRequest {
  std::vector<std::string> shards;
  std::string out;
  IfExists ifExists = IfExists::Refuse;
};

enum class ReportFormat { Text, Json };

struct InspectRequest {
  std::vector<std::string> files;
  bool prices = false;
  std::vector<SettingFlag> settings;
  ReportFormat format = ReportFormat::Text;
};

/// A choice, as the flags name it.
struct ChoiceFlags {
  std::optional<int> persistence;
  std::optional<std::string> armName;
  std::optional<int> runAt;
};

struct PredictRequest {
  std::string result;
  ChoiceFlags choice;
  std::string states;
};

struct ExportRequest {
  std::string result;
  std::string out;
  std::string what;
  ChoiceFlags choice;
  std::optional<int> leaves;
  SimulatorFlags simulator;
  IfExists ifExists = IfExists::Refuse;
  ReportFormat format = ReportFormat::Text;
};

/// Throws InputError unless --out can be written, and is none of the files that the command reads.
void requireOutput(const std::filesystem::path& out, IfExists ifExists,
                   const std::vector<std::string>& inputs);
/// Throws InputError if the result has no such policy.
ChoiceRequest requestOf(const Problem& problem, const ChoiceFlags& flags);
/// Throws InputError, which names the flag.
void applyFlags(const std::vector<SettingFlag>& flags, PartialExperiment& experiment);

// Results go to standard output; a command that fails throws.

void envsCommand();
void runCommand(const RunRequest& request);
void resumeCommand(const ResumeRequest& request);
void mergeCommand(const MergeRequest& request);
void inspectCommand(const InspectRequest& request);
void predictCommand(const PredictRequest& request);
void exportCommand(const ExportRequest& request);
/// The text leaves out any note that is among `told`.
void reportCommand(const std::filesystem::path& path, ReportFormat format,
                   std::span<const std::string> told = {});

}  // namespace pfqi::cli
