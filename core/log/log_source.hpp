#pragma once

#include <string>
#include <vector>

#include "core/prices/price_source.hpp"

namespace pfqi {

/// What the end of a logged episode means where no flag says. With Auto it is Truncated, unless
/// that would lose what the last rows pay, and then the user is asked.
enum class UnmarkedEnds { Auto, Truncated, Terminal };

/// Where a log is, and how to read it.
struct LogSource {
  std::vector<std::string> files;  ///< Or a folder. Empty if there is no log.
  std::string columns;             ///< Roles that the user chose.
  // Formulas, or empty.
  std::string reward;
  std::string ends;    ///< Not 0 where a step ends its episode for good.
  std::string derive;  ///< As readDerivations() takes them.
  std::string actionBins = "none";
  std::string actionLevels = "none";  ///< If given, in place of the bins.
  UnmarkedEnds unmarkedEnds = UnmarkedEnds::Auto;
  int episodeLength = 0;  ///< In rows; 0 if the log tells.
  double resample = 0;    ///< In seconds; 0 takes the rows as they are.
  DateOrder dateOrder = DateOrder::Auto;
  std::string timeZone = "auto";

  bool operator==(const LogSource&) const = default;
};

}  // namespace pfqi
