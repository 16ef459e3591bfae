#include "core/store/writer_lock.hpp"

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "core/base/input_error.hpp"

namespace pfqi {

WriterLock::WriterLock(const std::filesystem::path& path)
    : descriptor_(open(path.c_str(), O_RDWR | O_CLOEXEC)) {
  // One byte, far from those that SQLite locks. Over NFS, flock() would cover them too.
  struct flock firstByte {
    .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = 0, .l_len = 1
  };
  if (descriptor_ < 0 || fcntl(descriptor_, F_OFD_SETLK, &firstByte) != 0) {
    const int cause = errno;
    close(descriptor_);
    throw InputError(fmt::format("Cannot write \"{}\". {}.", path.string(),
                                 cause == EAGAIN ? "Another training is writing it"
                                                 : std::generic_category().message(cause)));
  }
}

WriterLock::~WriterLock() {
  close(descriptor_);
}

}  // namespace pfqi
