#pragma once

#include "core/log/sheet.hpp"

namespace pfqi {

/// If each row holds a time, a tag and its value, makes a column of each tag and a row of each
/// time.
void widenLongForm(Sheet& sheet);

}  // namespace pfqi
