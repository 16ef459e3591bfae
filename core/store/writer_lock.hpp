#pragma once

#include <filesystem>

namespace pfqi {

/// Marks a result file as being trained, for as long as it lives or its process does. SQLite's own
/// locks last only for a transaction, and would let two trainings take turns.
class WriterLock {
 public:
  /// Throws InputError if the file cannot be written, or another has the lock.
  explicit WriterLock(const std::filesystem::path& path);
  ~WriterLock();
  WriterLock(const WriterLock&) = delete;
  WriterLock& operator=(const WriterLock&) = delete;

 private:
  int descriptor_;
};

}  // namespace pfqi
