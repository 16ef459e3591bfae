#pragma once

#include <filesystem>
#include <optional>

#include <SQLiteCpp/Database.h>

#include "core/store/staged_file.hpp"

namespace pfqi {

/// A result file as it stood after its last whole append. A writer waits while this lives. Private
/// to the store.
class Snapshot {
 public:
  /// Throws InputError, whose message leaves the path to the caller, or SQLite::Exception.
  explicit Snapshot(const std::filesystem::path& path);

  [[nodiscard]] SQLite::Database& database() { return *database_; }

 private:
  void begin();
  void recoverCopy(const std::filesystem::path& path);

  std::optional<StagedFile> recovered_;
  std::optional<SQLite::Database> database_;
};

}  // namespace pfqi
