#pragma once

#include <string>
#include <string_view>

#include "core/table/time_stamp.hpp"

namespace pfqi {

/// "21:29", for minutes after any midnight.
std::string clockText(int minute);

/// The minutes of each day that are traded, both ends included. It may pass midnight.
struct Session {
  int start = 0;  ///< Minutes after midnight.
  int minutes = 0;
};

/// From "01:00-21:29". Throws InputError.
Session readSession(std::string_view text);

}  // namespace pfqi
