#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <cctz/time_zone.h>

namespace pfqi {

/// From an offset such as "UTC+2" or a name such as "America/New_York". Throws InputError.
cctz::time_zone zoneNamed(std::string_view name);

/// The zone that a column's name gives, as "Time (EET)" and "Gmt time" do.
std::optional<std::string> zoneInHeading(std::string_view heading);

}  // namespace pfqi
