#pragma once

#include <string>

namespace pfqi {

/// What the end of a logged episode means where no flag says.
enum class UnmarkedEnds { Truncated, Terminal };

/// Where a log is, and how to read it.
struct LogSource {
  std::string file;     ///< Empty if there is no log.
  std::string columns;  ///< Roles that the user chose.
  // Formulas, or empty.
  std::string reward;
  std::string ends;    ///< Not 0 where a step ends its episode for good.
  std::string derive;  ///< As readDerivations() takes them.
  std::string actionBins = "none";
  UnmarkedEnds unmarkedEnds = UnmarkedEnds::Truncated;

  bool operator==(const LogSource&) const = default;
};

}  // namespace pfqi
