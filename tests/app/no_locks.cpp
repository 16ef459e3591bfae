// Preloaded into a program, this makes every file system one without locks. A request for a lock
// fails with the errno that PFQI_LOCK_ERROR holds.

#include <cerrno>
#include <cstdarg>
#include <cstdlib>
#include <initializer_list>

#include <dlfcn.h>
#include <fcntl.h>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved.
extern "C" int fcntl(int descriptor, int command, ...) {
  for (const int lock : {F_GETLK, F_SETLK, F_SETLKW, F_OFD_GETLK, F_OFD_SETLK, F_OFD_SETLKW}) {
    if (command == lock) {
      errno = std::atoi(std::getenv("PFQI_LOCK_ERROR"));
      return -1;
    }
  }
  std::va_list rest;
  va_start(rest, command);
  void* argument = va_arg(rest, void*);
  va_end(rest);
  return reinterpret_cast<int (*)(int, int, ...)>(dlsym(RTLD_NEXT, "fcntl"))(descriptor, command,
                                                                             argument);
}

extern "C" int fcntl64(int descriptor, int command, ...) __attribute__((alias("fcntl")));
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
