#pragma once

#include <string>

namespace pfqi {

/// What the end of a logged episode means where no flag says.
enum class UnmarkedEnds { Truncated, Terminal };

/// Where a log is, and how to read it.
struct LogSource {
  std::string file;     ///< Empty if there is no log.
  std::string columns;  ///< Roles that the user chose.
  std::string actionBins = "none";
  UnmarkedEnds unmarkedEnds = UnmarkedEnds::Truncated;

  bool operator==(const LogSource&) const = default;
};

}  // namespace pfqi
