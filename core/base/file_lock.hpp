#pragma once

#include <cerrno>
#include <filesystem>
#include <string_view>

namespace pfqi {

/// A claim on a file, for as long as it lives or its process does. SQLite's own locks last only for
/// a transaction, and would let two trainings take turns.
class FileLock {
 public:
  enum class Claim {
    Training,   ///< Keeps out every other claim.
    Replacing,  ///< Met at once if there is no such file, or if no training could have locked it.
  };

  /// Throws InputError if a training has the file, or if it cannot be claimed for one. The
  /// message calls it `name`, if that is given.
  FileLock(const std::filesystem::path& path, Claim claim, const std::filesystem::path& name = {});
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;

 private:
  int descriptor_;
};

/// Whether this errno of a request for a lock means that the file system has none.
inline bool lacksLocks(int error) {
  return error == ENOLCK || error == ENOSYS || error == EOPNOTSUPP;
}

inline constexpr std::string_view noLocksText =
    "Its file system has no file locks, which a result file needs. Use a local disk, or a mount "
    "with locks.";

}  // namespace pfqi
