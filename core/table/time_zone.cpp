#include "core/table/time_zone.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/table/time_stamp.hpp"

namespace pfqi {
namespace {

std::optional<cctz::time_zone> findZone(std::string_view name) {
  if (const auto offset = readUtcOffset(name)) {
    return cctz::fixed_time_zone(std::chrono::minutes(*offset));
  }
  // cctz also takes paths, and "localtime", which would let the machine change the result.
  const bool isName =
      !name.empty() && name[0] >= 'A' && name[0] <= 'Z' && name.find('.') == std::string_view::npos;
  cctz::time_zone zone;
  return isName && cctz::load_time_zone(std::string(name), &zone) ? std::optional(zone)
                                                                  : std::nullopt;
}

/// A heading stays the same all year, so each stands for a zone with its summer time.
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> abbreviations{{
    {"CET", "Europe/Brussels"},
    {"CEST", "Europe/Brussels"},
    {"EET", "Europe/Athens"},
    {"EEST", "Europe/Athens"},
    {"ET", "America/New_York"},
    {"EST", "America/New_York"},
    {"EDT", "America/New_York"},
    {"JST", "Asia/Tokyo"},
    {"MSK", "Europe/Moscow"},
}};

}  // namespace

cctz::time_zone zoneNamed(std::string_view name) {
  if (const auto zone = findZone(name)) {
    return *zone;
  }
  throw InputError("Must be auto, an offset such as UTC+2, or a name such as America/New_York.");
}

std::optional<std::string> zoneInHeading(std::string_view heading) {
  for (const std::string_view word : words(heading, " ()[]<>,")) {
    if (word.find('/') != std::string_view::npos && findZone(word)) {
      return std::string(word);
    }
  }
  for (const std::string_view word : words(heading, " ()[]<>,_")) {
    const auto* known =
        std::ranges::find(abbreviations, word, [](auto pair) { return pair.first; });
    if (known != abbreviations.end()) {
      return std::string(known->second);
    }
    if (const auto offset = word.size() >= 3 ? readUtcOffset(word) : std::nullopt) {
      return std::string(*offset == 0 ? "UTC" : word);
    }
  }
  return std::nullopt;
}

}  // namespace pfqi
