#pragma once

#include <string>
#include <string_view>

namespace pfqi {

/// A cell that holds this text. What a spreadsheet would run as a formula gets an apostrophe first.
std::string csvCell(std::string_view text);
/// A cell's text without that apostrophe.
std::string_view unguarded(std::string_view cell);

}  // namespace pfqi
