#pragma once

#include <ostream>
#include <string>
#include <string_view>

#include "core/shrink/shrink.hpp"

namespace pfqi {

/// A small tree, with all that a device needs to use it.
struct DeviceController {
  SmallController small;
  Spaces spaces;
  int persistence = 1;   ///< k', at which it runs.
  std::string derived;   ///< The user's formulas for columns that the log did not hold.
  std::string origin;    ///< What it was learned from, and for what goal.
  std::string standing;  ///< What the verdict makes of it, and what it earns.
};

/// One C99 header, whose names start with `name`.
void writeC(const DeviceController& controller, std::string_view name, std::ostream& out);

/// One function block of IEC 61131-3.
void writeStructuredText(const DeviceController& controller, std::string_view name,
                         std::ostream& out);

}  // namespace pfqi
