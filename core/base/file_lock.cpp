#include "core/base/file_lock.hpp"

#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "core/base/input_error.hpp"

namespace pfqi {

FileLock::FileLock(const std::filesystem::path& path, Claim claim,
                   const std::filesystem::path& name)
    : descriptor_(open(path.c_str(), (claim == Claim::Training ? O_RDWR : O_RDONLY) | O_CLOEXEC)) {
  // One byte, far from those that SQLite locks. Over NFS, flock() would cover them too.
  struct flock firstByte {
    .l_type = static_cast<short>(claim == Claim::Training ? F_WRLCK : F_RDLCK),
    .l_whence = SEEK_SET, .l_start = 0, .l_len = 1
  };
  if (descriptor_ >= 0 && fcntl(descriptor_, F_OFD_SETLK, &firstByte) == 0) {
    return;
  }
  const int cause = errno;
  if (cause == EAGAIN || claim == Claim::Training) {
    close(descriptor_);
    throw InputError(fmt::format("Cannot write \"{}\". {}", (name.empty() ? path : name).string(),
                                 cause == EAGAIN ? "Another training is writing it."
                                 : lacksLocks(cause)
                                     ? std::string(noLocksText)
                                     : std::generic_category().message(cause) + '.'));
  }
}

FileLock::~FileLock() {
  close(descriptor_);
}

}  // namespace pfqi
