#include "core/prices/price_file.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/table/formats.hpp"
#include "core/table/time_zone.hpp"

namespace pfqi {
namespace {

struct PriceColumns {
  std::size_t date = 0;
  std::optional<std::size_t> clock;  // Where it is apart from the date.
  std::size_t close = 0;
  int clockFigures = 6;
};

/// "<CLOSE>" and "Close " are "close".
std::string plainName(std::string_view name) {
  return fmt::to_string(fmt::join(words(lowerCase(name), " _<>#"), " "));
}

std::optional<std::size_t> columnNamed(const CsvFile& file,
                                       std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    const auto found = std::ranges::find(file.header(), name, plainName);
    if (found != file.header().end()) {
      return found - file.header().begin();
    }
  }
  return std::nullopt;
}

std::size_t findDate(const CsvFile& file) {
  const CsvFile::Cells& first = file.sample().front();
  const auto found = std::ranges::find_if(first, looksLikeDate);
  const auto named = columnNamed(file, {"date", "datetime", "date time", "timestamp", "time"});
  // A spreadsheet's serial is a date only by the name of its column.
  if (named && *named < first.size() && (looksLikeDate(first[*named]) || found == first.end())) {
    return *named;
  }
  if (found == first.end()) {
    throw InputError(fmt::format("Line {}: no cell is a date.", file.firstDataLine()));
  }
  return found - first.begin();
}

std::optional<std::size_t> findClock(const CsvFile& file, std::size_t date) {
  const CsvFile::Cells& first = file.sample().front();
  const bool dateInFigures = first[date].size() == 8 && plainNumber<unsigned>(first[date]);
  const auto isClock = [&](std::size_t column) {
    return column != date && column < first.size() &&
           (first[column].find(':') <= 2 ||
            (dateInFigures && plainNumber<unsigned>(first[column])));
  };
  for (const std::size_t column : {columnNamed(file, {"time"}).value_or(date), date + 1}) {
    if (isClock(column) && first[date].find(':') == std::string::npos) {
      return column;
    }
  }
  return std::nullopt;
}

PriceColumns findColumns(const CsvFile& file) {
  const std::size_t date = findDate(file);
  const std::optional<std::size_t> clock = findClock(file, date);
  if (!file.header().empty()) {
    const auto close = columnNamed(
        file, {"close", "c", "close price", "bid close", "bidclose", "close bid", "last", "price"});
    if (!close || close == date) {
      throw InputError(fmt::format("No column is named \"close\". The header is {}.",
                                   excerpt(fmt::to_string(fmt::join(file.header(), ", ")))));
    }
    return {date, clock, *close};
  }
  // With no header, the prices are open, high, low and close, or the close alone.
  const std::size_t firstPrice = clock.value_or(date) + 1;
  const std::size_t prices = file.sample().front().size() - firstPrice;
  if (prices != 1 && prices < 4) {
    throw InputError(
        "Its rows are not open, high, low and close. Add a header that names the close.");
  }
  return {date, clock, prices == 1 ? firstPrice : firstPrice + 3};
}

/// Whether a time in bare figures is HHMMSS or HHMM. Bars start on the minute.
int clockFigures(const CsvFile& file, const PriceColumns& columns) {
  const auto hasSeconds = [&](const CsvFile::Cells& cells) {
    const std::size_t column = columns.clock.value_or(cells.size());
    return column >= cells.size() || cells[column] == "0" || cells[column].ends_with("00");
  };
  return std::ranges::all_of(file.sample(), hasSeconds) ? 6 : 4;
}

PriceFile::Source findSource(const CsvFile& file) {
  if (columnNamed(file, {"gmt time", "local time"}) &&
      file.sample().front().front().find('.') == 2) {
    return PriceFile::Source::Dukascopy;
  }
  const std::string& stamp = file.sample().front().front();  // "20170102 020000"
  const bool histData = stamp.size() == 15 && stamp.find_first_not_of("0123456789") == 8 &&
                        stamp[8] == ' ' && stamp.find(':') == std::string::npos;
  return histData ? PriceFile::Source::HistData : PriceFile::Source::Other;
}

std::optional<std::string> findZone(const CsvFile& file, const PriceColumns& columns) {
  for (const std::size_t column : {columns.clock.value_or(columns.date), columns.date}) {
    if (auto zone =
            column < file.header().size() ? zoneInHeading(file.header()[column]) : std::nullopt) {
      return zone;
    }
  }
  return std::nullopt;
}

/// Without a header, only the numbers tell prices from any other readings.
bool looksLikeBar(const CsvFile::Cells& cells, const PriceColumns& columns) {
  std::vector<double> prices;
  for (std::size_t column = columns.clock.value_or(columns.date) + 1; column <= columns.close;
       ++column) {
    const auto price =
        column < cells.size() ? readNumber(cells[column], DecimalMark::Point) : std::nullopt;
    prices.push_back(price.value_or(0));
  }
  const auto isNear = [&](double price) {
    return price > prices.back() / 2 && price < 2 * prices.back();
  };
  return std::ranges::all_of(prices, isNear);
}

TimeStamp withClock(std::string_view text) {
  const TimeStamp stamp = readTimeStamp(text);
  if (!stamp.hasClock) {
    throw InputError(
        fmt::format("{} has no time of day. Trading needs one-minute bars.", excerpt(text)));
  }
  return stamp;
}

TimeStamp stampOf(const CsvRow& row, const PriceColumns& columns) {
  if (!columns.clock) {
    return withClock(row[columns.date]);
  }
  // A spreadsheet drops the leading zeros of 020000.
  const std::string_view clock = row[*columns.clock];
  const int width = plainNumber<unsigned>(clock) ? columns.clockFigures : 0;
  return withClock(fmt::format("{} {:0>{}}", row[columns.date], clock, width));
}

double closeOf(const CsvFile& file, std::string_view cell) try {
  const double close = file.number(cell);
  if (close <= 0) {
    throw InputError(fmt::format("is {}, which is not a price.", excerpt(cell)));
  }
  return close;
} catch (const InputError& error) {
  throw InputError(fmt::format("the close {}", error.what()));
}

}  // namespace

PriceFile readPriceFile(const std::filesystem::path& path, std::size_t room, JobControl& control) {
  const CsvFile file = openAsText(path, control);
  PriceColumns columns = findColumns(file);
  columns.clockFigures = clockFigures(file, columns);
  PriceFile prices{findSource(file), {}, file.readings(), findZone(file, columns)};
  file.forEachRow(
      [&](const CsvRow& row) {
        if (prices.bars.size() == room) {
          throw InputError(
              fmt::format("the prices pass the limit of {}.", counted(maxBars, "bar")));
        }
        prices.bars.push_back({stampOf(row, columns), closeOf(file, row[columns.close]), row.line});
      },
      control);
  return prices;
}

bool holdsPrices(const CsvFile& file) {
  try {
    const PriceColumns columns = findColumns(file);
    const auto bars = std::ranges::count_if(
        file.sample(), [&](const CsvFile::Cells& cells) { return looksLikeBar(cells, columns); });
    return !file.header().empty() || 2 * bars > std::ssize(file.sample());
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace pfqi
