#pragma once

#include <filesystem>
#include <optional>

#include <SQLiteCpp/Database.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include "core/base/input_error.hpp"
#include "core/base/staged_file.hpp"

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

/// Calls `read`, and turns each way in which a file can fail into an InputError that names it.
template <class Read>
auto naming(const std::filesystem::path& path, Read read) {
  std::string cause;
  try {
    return read();
  } catch (const InputError& error) {
    cause = error.what();
  } catch (const std::filesystem::filesystem_error& error) {
    cause = error.code().message() + '.';
  } catch (const SQLite::Exception& error) {
    cause = error.getErrorCode() == SQLITE_BUSY ? "Another program has locked it."
                                                : fmt::format("It is damaged: {}.", error.what());
  }
  throw InputError(fmt::format("Cannot read \"{}\". {}", path.string(), cause));
}

}  // namespace pfqi
