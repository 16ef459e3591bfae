#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "core/base/input_error.hpp"

namespace pfqi {

enum class IfExists { Refuse, Replace };

/// What IfExists::Refuse throws.
class FileExists : public InputError {
 public:
  using InputError::InputError;
};

/// Throws as writing a file at this path would, so that it is known before any long work.
void requireWritable(const std::filesystem::path& path, IfExists ifExists);

/// Throws InputError if the path is one of these files, or a file within one of these folders.
void requireNoneOf(const std::filesystem::path& path, std::span<const std::string> inputs);

/// Where SQLite keeps what it needs to undo an unfinished write to this database.
std::filesystem::path journalPath(const std::filesystem::path& database);

/// A file under construction, beside the path that it is meant for. That path is untouched
/// until publish(), and without it nothing is left behind. Failures are InputErrors.
class StagedFile {
 public:
  /// Creates the file, empty.
  explicit StagedFile(const std::filesystem::path& destination);
  ~StagedFile();
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Absolute, so that SQLite cannot take it for a URI, and with links followed.
  [[nodiscard]] const std::filesystem::path& destination() const { return destination_; }

  /// Moves the file to its destination in one step. It must be closed. A file that is being
  /// trained into is never replaced.
  void publish(IfExists ifExists);

 private:
  std::filesystem::path destination_;
  std::filesystem::path path_;
};

}  // namespace pfqi
