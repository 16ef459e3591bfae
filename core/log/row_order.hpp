#pragma once

#include "core/log/sheet.hpp"

namespace pfqi {

/// Brings each episode's rows together and in order, without their copies, and ends an episode
/// wherever the file, the episode's name or the unit changes, or the clock goes back.
void orderRows(Sheet& sheet);

}  // namespace pfqi
