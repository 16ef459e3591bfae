#include "core/base/standard_streams.hpp"

#include <cstdio>

#include <fcntl.h>
#include <unistd.h>

namespace pfqi {

void reserveStandardStreams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) {
      open("/dev/null", O_RDONLY);  // Takes the lowest free number.
    }
  }
}

void tell(std::string_view text) noexcept {
  std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace pfqi
