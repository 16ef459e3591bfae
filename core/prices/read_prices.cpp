#include "core/prices/read_prices.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <cctz/time_zone.h>
#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/prices/price_file.hpp"
#include "core/prices/price_zone.hpp"
#include "core/prices/trading_days.hpp"
#include "core/table/time_zone.hpp"

namespace pfqi {
namespace {

struct TracedBar {
  Bar bar;
  std::uint32_t file;
  std::uint32_t line;
};

class PriceReader {
 public:
  PriceReader(const PriceSource& source, JobControl& control)
      : source_(source), control_(control) {}

  Prices read() {
    std::vector<PriceFile> files;
    std::size_t room = maxBars;
    for (const std::string& path : source_.files) {
      files.push_back(whileReading(path, [&] { return readPriceFile(path, room, control_); }));
      room -= files.back().bars.size();
    }
    const DateOrder order =
        source_.dateOrder != DateOrder::Auto ? source_.dateOrder : orderOf(files);
    for (std::uint32_t index = 0; index < files.size(); ++index) {
      whileReading(source_.files[index], [&] { noteOpenings(files[index], order); });
    }
    for (std::uint32_t index = 0; index < files.size(); ++index) {
      whileReading(source_.files[index], [&] { add(files[index], index, order); });
    }
    Prices prices = cutIntoDays(merged(), readSession(source_.session));
    prices.readings.push_back(fmt::format("The session is {} UTC.", source_.session));
    prices.readings.insert(prices.readings.end(), readings_.begin(), readings_.end());
    return prices;
  }

 private:
  /// Auto if no date settles it.
  static DateOrder orderOf(std::span<const PriceFile> files) {
    for (const PriceFile& file : files) {
      for (const WrittenBar& bar : file.bars) {
        if (!bar.stamp.orderKnown && file.source == PriceFile::Source::Dukascopy) {
          return DateOrder::DayFirst;
        }
        if (const DateOrder order = orderShownBy(bar.stamp); order != DateOrder::Auto) {
          return order;
        }
      }
    }
    return DateOrder::Auto;
  }

  static cctz::civil_second timeOf(const WrittenBar& bar, DateOrder order) try {
    const TimeStamp& stamp = bar.stamp;
    if (!stamp.orderKnown && order == DateOrder::Auto && stamp.month != stamp.day) {
      throw InputError(dateOrderQuestion(stamp));
    }
    return cctz::civil_second(1970) + midnightOf(stamp, order) + 60 * stamp.minuteOfDay;
  } catch (const InputError& error) {
    throw InputError(fmt::format("Line {}: {}", bar.line, error.what()));
  }

  void noteOpenings(const PriceFile& file, DateOrder order) {
    if (file.zone || file.bars.front().stamp.utcOffset) {
      return;
    }
    std::vector<std::int64_t> minutes;
    for (const WrittenBar& bar : file.bars) {
      control_.poll();
      minutes.push_back((timeOf(bar, order) - cctz::civil_second(1970)) / 60);
    }
    std::ranges::copy(weekOpenings(std::move(minutes)), std::back_inserter(openings_[file.source]));
  }

  PriceZone zoneOf(const PriceFile& file) {
    if (source_.timeZone != "auto") {
      return {source_.timeZone, ""};
    }
    if (file.zone) {
      return {*file.zone, *file.zone == "UTC" ? "" : ", as the header says"};
    }
    return zoneShownBy(openings_[file.source],
                       file.source == PriceFile::Source::HistData
                           ? PriceZone{"America/New_York", ", as HistData writes them"}
                           : PriceZone{"UTC", ""});
  }

  void add(const PriceFile& file, std::uint32_t index, DateOrder order) {
    const auto [zoneName, reason] = zoneOf(file);
    const cctz::time_zone zone = zoneNamed(zoneName);
    for (const WrittenBar& bar : file.bars) {
      control_.poll();
      const cctz::civil_second time = timeOf(bar, order);
      const std::int64_t seconds = bar.stamp.utcOffset
                                       ? time - cctz::civil_second(1970) - 60 * *bar.stamp.utcOffset
                                       : zone.lookup(time).pre.time_since_epoch().count();
      bars_.push_back({{seconds / 60, bar.close}, index, static_cast<std::uint32_t>(bar.line)});
    }

    const TimeStamp& first = file.bars.front().stamp;
    readings_.insert(first.utcOffset ? "Times carry their own offset from UTC."
                                     : fmt::format("Times are taken as {}{}.", zoneName, reason));
    if (!first.orderKnown && order != DateOrder::Auto) {
      readings_.insert(dateOrderText(order));
    }
    for (const std::string& reading : file.readings) {
      readings_.insert(fmt::format("In \"{}\": {}", source_.files[index], reading));
    }
  }

  /// In order, with each minute once.
  std::vector<Bar> merged() {
    std::ranges::stable_sort(bars_, {}, [](const TracedBar& traced) { return traced.bar.minute; });
    std::vector<Bar> bars{bars_.front().bar};
    std::int64_t shortestStep = 0;
    for (std::size_t i = 1; i < bars_.size(); ++i) {
      const TracedBar& earlier = bars_[i - 1];
      const TracedBar& later = bars_[i];
      if (const std::int64_t step = later.bar.minute - earlier.bar.minute; step > 0) {
        shortestStep = bars.size() == 1 ? step : std::min(shortestStep, step);
        bars.push_back(later.bar);
      } else if (later.bar.close != earlier.bar.close) {
        throw InputError(fmt::format(
            "Cannot read \"{}\". Line {}: this minute closes at {}, but at {} on line {}{}.",
            source_.files[later.file], later.line, later.bar.close, earlier.bar.close, earlier.line,
            earlier.file == later.file ? "" : " of \"" + source_.files[earlier.file] + '"'));
      }
    }
    // A few bars may all follow minutes without a trade.
    if (shortestStep > 1 && bars.size() > 10) {
      throw InputError(
          fmt::format("The bars are at least {} minutes apart, and trading needs one-minute bars.",
                      shortestStep));
    }
    return bars;
  }

  const PriceSource& source_;
  JobControl& control_;
  std::vector<TracedBar> bars_;
  std::map<PriceFile::Source, std::vector<std::int64_t>>
      openings_;  // Files of one layout go together.
  std::set<std::string> readings_;
};

}  // namespace

Prices readPrices(const PriceSource& source, JobControl& control) {
  return PriceReader(source, control).read();
}

void requireTimeZone(std::string_view text) {
  if (text != "auto") {
    zoneNamed(text);
  }
}

}  // namespace pfqi
