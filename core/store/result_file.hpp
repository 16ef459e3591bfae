#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/input_error.hpp"
#include "core/results/results.hpp"
#include "core/task/task.hpp"

namespace pfqi {

/// The first run's final policy of one arm.
struct StoredPolicy {
  int arm = 0;
  int iteration = 0;
  std::vector<std::uint8_t> bytes;  ///< QFunction::encode()
};

/// What Q was fitted to at a checkpoint. With the batch and the seed it gives that Q again.
struct StoredTargets {
  int arm = 0;
  int run = 0;
  int iteration = 0;
  std::vector<double> targets;
};

/// What one transaction adds to a result file.
struct Records {
  std::vector<Checkpoint> checkpoints;
  std::vector<std::string> notes;
  std::vector<StoredTargets> targets;  ///< Each replaces the earlier ones of its arm and run.
  std::vector<StoredPolicy> policies;  ///< Each replaces its arm's targets of the first run.
  std::vector<BaselineReturn> baselines;
};

enum class IfExists { Refuse, Replace };

/// What IfExists::Refuse throws.
class ResultExists : public InputError {
 public:
  using InputError::InputError;
};

/// Throws as writing a file at this path would, so that it is known before any long work.
void requireWritable(const std::filesystem::path& path, IfExists ifExists);

/// Writes a new .pfqi file. Used by one thread at a time.
class ResultWriter {
 public:
  /// Throws InputError if the path is taken or cannot be written; an old file is then intact.
  ResultWriter(const std::filesystem::path& path, const Experiment& experiment, IfExists ifExists);
  ~ResultWriter();

  /// All or nothing. Waits for any reader of the file. Throws std::runtime_error on failure.
  void append(const Records& records);

 private:
  struct Connection;
  std::unique_ptr<Connection> connection_;
};

struct StoredResult {
  Results results;
  std::vector<std::string> notes;
};

struct StoredModels {
  std::vector<StoredPolicy> policies;
  std::vector<StoredTargets> targets;
};

// Each of these throws InputError for a file that is missing, damaged, newer or not a result.
// None changes the file that it reads, and each sees whole appends only.

StoredResult readResult(const std::filesystem::path& path, std::span<const Task> tasks);
/// The large part of a result, which only its policies need: of one arm, or of all.
StoredModels readModels(const std::filesystem::path& path, std::optional<int> onlyArm = {});
/// Copies a result, even one being written. `to` is replaced only by a whole copy.
void copyResult(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace pfqi
