#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>

#include "core/base/staged_file.hpp"
#include "core/experiment/shard.hpp"
#include "core/problem/problem.hpp"
#include "core/results/results.hpp"
#include "core/store/records.hpp"

namespace pfqi {

/// Writes a .pfqi file, and keeps other writers out. Used by one thread at a time.
class ResultWriter {
 public:
  /// Throws InputError if the path is taken or cannot be written; an old file is then intact.
  ResultWriter(const std::filesystem::path& path, const Problem& problem, IfExists ifExists,
               Shard shard = {});
  /// Adds to an existing result, which its first change brings to today's format. Throws
  /// InputError, and changes nothing, if it cannot.
  explicit ResultWriter(const std::filesystem::path& path);
  ~ResultWriter();

  // Each is all or nothing, waits for any reader, and throws std::runtime_error on failure.

  void append(const Records& records);
  /// Makes room for more runs or more k, and drops the advice if anything changes. Throws
  /// InputError unless the experiment includes() the stored one.
  void extendTo(const Experiment& experiment);
  /// It is no longer a shard.
  void markWhole();

 private:
  struct Connection;
  std::unique_ptr<Connection> connection_;
};

struct StoredResult {
  Problem problem;
  Results results;
  std::vector<Note> notes;  ///< Those on the whole experiment, and then run by run.
  Shard shard;

  [[nodiscard]] bool isFinished() const { return results.isFinished(shard); }
};

struct LearningQuery {
  std::optional<int> arm;
  std::optional<int> run;
  std::optional<int> upTo;  ///< An iteration.
  bool policies = true;     ///< If not, the arms that have one are left out.
};

// Each of these throws InputError for a file that is missing, damaged, newer or not a result.
// None changes the file that it reads, and each sees whole appends only.

StoredResult readResult(const std::filesystem::path& path, std::span<const Task> tasks);

/// The large part of a result: for each arm and run its latest policy or learner's state, with the
/// fingerprints of the batches.
Records readLearning(const std::filesystem::path& path, const LearningQuery& query = {});

Fingerprints readFingerprints(const std::filesystem::path& path);

Scores readScores(const std::filesystem::path& path);

/// Copies a result, even one being written. `to` is replaced only by a whole copy.
void copyResult(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace pfqi
