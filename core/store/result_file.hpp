#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/input_error.hpp"
#include "core/experiment/shard.hpp"
#include "core/results/results.hpp"
#include "core/task/task.hpp"

namespace pfqi {

/// The first run's final policy of one arm.
struct StoredPolicy {
  int arm = 0;
  int iteration = 0;
  std::vector<std::uint8_t> bytes;  ///< QFunction::encode()
};

/// What a learner needs to go on from a checkpoint, or to give its policy again.
struct StoredMemory {
  int arm = 0;
  int run = 0;
  int iteration = 0;
  std::vector<double> numbers;
  bool kept = false;  ///< For good, and not only until the next checkpoint of its arm and run.
};

/// What one transaction adds to a result file.
struct Records {
  std::vector<Checkpoint> checkpoints;
  std::vector<std::string> notes;  ///< One that the file has already is left out.
  std::vector<StoredMemory> memories;
  std::vector<StoredPolicy> policies;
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

/// Writes a .pfqi file, and keeps other writers out. Used by one thread at a time.
class ResultWriter {
 public:
  /// Throws InputError if the path is taken or cannot be written; an old file is then intact.
  ResultWriter(const std::filesystem::path& path, const Experiment& experiment, IfExists ifExists,
               Shard shard = {});
  /// Adds to an existing result. Throws InputError, and changes nothing, if it cannot.
  explicit ResultWriter(const std::filesystem::path& path);
  ~ResultWriter();

  // Each is all or nothing, waits for any reader, and throws std::runtime_error on failure.

  void append(const Records& records);
  /// Makes room for more runs or more k. Throws InputError unless it includes() the stored one.
  void extendTo(const Experiment& experiment);
  /// It is no longer a shard.
  void markWhole();

 private:
  struct Connection;
  std::unique_ptr<Connection> connection_;
};

struct StoredResult {
  Results results;
  std::vector<std::string> notes;  ///< Those on the whole experiment, and then run by run.
  Shard shard;

  [[nodiscard]] bool isFinished() const { return results.isFinished(shard); }
};

/// The large part of a result. For each arm and run, its latest policy or memory.
struct StoredModels {
  std::vector<StoredPolicy> policies;
  std::vector<StoredMemory> memories;
};

struct ModelQuery {
  std::optional<int> arm;
  std::optional<int> run;
  std::optional<int> upTo;  ///< An iteration.
  bool policies = true;     ///< If not, finished arms are left out.
};

// Each of these throws InputError for a file that is missing, damaged, newer or not a result.
// None changes the file that it reads, and each sees whole appends only.

StoredResult readResult(const std::filesystem::path& path, std::span<const Task> tasks);
StoredModels readModels(const std::filesystem::path& path, const ModelQuery& query = {});
/// Copies a result, even one being written. `to` is replaced only by a whole copy.
void copyResult(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace pfqi
