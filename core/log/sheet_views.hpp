#pragma once

#include "core/log/sheet.hpp"

// What is shown of a sheet, however far it has come.

namespace pfqi {

LogPreview previewOf(const Sheet& sheet);
Signals signalsOf(const Sheet& sheet);

}  // namespace pfqi
