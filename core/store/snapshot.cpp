#include "core/store/snapshot.hpp"

#include <array>
#include <cerrno>
#include <system_error>

#include <fmt/format.h>
#include <sqlite3.h>
#include <unistd.h>

#include "core/base/file_lock.hpp"
#include "core/store/format.hpp"

namespace pfqi {
namespace {

namespace fs = std::filesystem;

constexpr int lockPatienceMs = 30'000;

/// SQLite's own descriptor, as closing a second one would drop this process's locks.
sqlite3_file* fileOf(const SQLite::Database& database) {
  sqlite3_file* file = nullptr;
  database.check(
      sqlite3_file_control(database.getHandle(), "main", SQLITE_FCNTL_FILE_POINTER, &file));
  return file;
}

/// SQLite would report a lock that the file system cannot give as another program's, or as damage.
void requireLocks(sqlite3_file* file) {
  errno = 0;
  if (file->pMethods->xLock(file, SQLITE_LOCK_SHARED) == SQLITE_OK) {
    file->pMethods->xUnlock(file, SQLITE_LOCK_NONE);
  } else if (lacksLocks(errno)) {
    throw InputError(std::string(noLocksText));
  }
}

/// Reads the header before SQLite does, which would create files beside a foreign database in WAL
/// mode.
bool hasResultHeader(sqlite3_file* file) {
  constexpr int applicationIdOffset = 68;
  std::array<unsigned char, 4> id{};
  return file->pMethods->xRead(file, id.data(), id.size(), applicationIdOffset) == SQLITE_OK &&
         (id[0] << 24 | id[1] << 16 | id[2] << 8 | id[3]) == format::applicationId;
}

}  // namespace

Snapshot::Snapshot(const fs::path& path) {
  if (access(path.c_str(), R_OK) != 0) {
    throw InputError(std::generic_category().message(errno) + '.');
  }
  if (fs::is_regular_file(path)) {
    database_.emplace(fs::canonical(path).string(), SQLite::OPEN_READONLY, lockPatienceMs);
  }
  if (!database_ || !hasResultHeader(fileOf(*database_))) {
    throw InputError("It is not a PFQI result file.");
  }
  requireLocks(fileOf(*database_));
  try {
    begin();
  } catch (const SQLite::Exception& error) {
    if (error.getExtendedErrorCode() != SQLITE_READONLY_ROLLBACK) {
      throw;
    }
    recoverCopy(fs::canonical(path));
    begin();
  }
}

void Snapshot::begin() {
  database_->exec("BEGIN");
  // The first read takes the lock.
  const int version = database_->execAndGet("PRAGMA user_version").getInt();
  if (version > format::version) {
    throw InputError(
        fmt::format("It needs a newer version of PFQI Workbench: its format is {}, and this "
                    "version reads up to {}.",
                    version, format::version));
  }
}

/// The writer died in mid-append. Undoing that append is a write, so it is done to a copy.
void Snapshot::recoverCopy(const fs::path& path) {
  const fs::path& copy = recovered_.emplace(fs::temp_directory_path() / "pfqi-recovered").path();
  fs::copy_file(path, copy, fs::copy_options::overwrite_existing);
  fs::copy_file(journalPath(path), journalPath(copy));
  for (const fs::path& file : {copy, journalPath(copy)}) {
    fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
  }
  database_.emplace(copy.string(), SQLite::OPEN_READWRITE);
}

}  // namespace pfqi
