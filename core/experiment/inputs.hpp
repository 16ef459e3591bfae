#pragma once

#include <memory>
#include <string>
#include <vector>

namespace pfqi {

struct Log;
struct Prices;

/// What the end of a logged episode means where no flag says.
enum class UnmarkedEnds { Truncated, Terminal };
enum class DateOrder { Auto, DayFirst, MonthFirst };

/// The user's own data in an experiment: the files, how to read them, and what they held. A result
/// file keeps all three, so it opens when the files have gone.
struct Inputs {
  std::vector<std::string> priceFiles;
  DateOrder dateOrder = DateOrder::Auto;
  std::string timeZone = "auto";
  std::string session = "01:00-21:29";
  std::shared_ptr<const Prices> prices;  ///< Null until the files have been read.

  std::string logFile;
  std::string columns;  ///< Roles that the user chose.
  std::string actionBins = "none";
  UnmarkedEnds unmarkedEnds = UnmarkedEnds::Truncated;
  std::shared_ptr<const Log> log;  ///< Null until the file has been read.

  bool operator==(const Inputs&) const = default;
};

}  // namespace pfqi
