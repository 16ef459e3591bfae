#pragma once

#include <string_view>

namespace pfqi {

/// Call it first in main(). A closed standard stream's number would otherwise go to the next file
/// that is opened, and messages would be written into that. Writing to such a stream still fails.
void reserveStandardStreams();

/// Writes to standard error. A message that nobody can read is no reason to end the work.
void tell(std::string_view text) noexcept;

/// Whether standard output and standard error go to the same place, as in a terminal.
bool standardStreamsAreOne();

}  // namespace pfqi
