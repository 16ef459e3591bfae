#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/base/job_control.hpp"
#include "core/csv/csv_file.hpp"
#include "core/table/time_stamp.hpp"

namespace pfqi {

inline constexpr std::size_t maxBars = 20'000'000;

struct WrittenBar {
  TimeStamp stamp;
  double close = 0;
  std::size_t line = 0;
};

/// The bars of one file, before their dates are settled.
struct PriceFile {
  enum class Source { Other, HistData, Dukascopy };

  Source source = Source::Other;
  std::vector<WrittenBar> bars;
  std::vector<std::string> readings;
  std::optional<std::string> zone;  ///< If its header names one.
};

/// Throws InputError, which names the line but not the file, and does so past `room` bars.
PriceFile readPriceFile(const std::filesystem::path& path, std::size_t room, JobControl& control);

/// Whether the table has a date and a closing price.
bool holdsPrices(const CsvFile& file);

}  // namespace pfqi
