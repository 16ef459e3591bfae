#include "core/export/source_text.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <limits>

#include <fmt/format.h>

#include "core/base/text.hpp"

namespace pfqi {

bool isPlain(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
         (letter >= '0' && letter <= '9');
}

void fillForm(std::string_view form, const Fields& fields, std::ostream& out) {
  for (bool isField = false; !form.empty(); isField = !isField) {
    const std::string_view piece = form.substr(0, form.find('$'));
    out << (isField ? fields.at(std::string(piece)) : piece);
    form.remove_prefix(std::min(piece.size() + 1, form.size()));
  }
}

std::string identifierOf(std::string_view text) {
  std::string plain(text);
  std::ranges::replace_if(plain, std::not_fn(isPlain), '_');
  return fmt::to_string(fmt::join(words(plain, "_"), "_"));
}

std::string commentText(std::string_view text) {
  // The marks that reverse the direction of text could make a comment look like code.
  std::string line = oneLine(text);
  for (const int point : {0x202A, 0x202B, 0x202C, 0x202D, 0x202E, 0x2066, 0x2067, 0x2068, 0x2069}) {
    const std::string utf8{'\xE2', static_cast<char>(0x80 | (point >> 6 & 0x3F)),
                           static_cast<char>(0x80 | (point & 0x3F))};
    line = replaced(line, utf8, " ");
  }
  constexpr std::array<std::string_view, 6> marks{"/*", "*/", "(*", "*)", "//", "??"};
  std::string safe;
  for (const char letter : line) {
    if (!safe.empty() && std::ranges::count(marks, std::string{safe.back(), letter}) > 0) {
      safe += ' ';
    }
    safe += letter;
  }
  return safe;
}

std::string realLiteral(double value) {
  constexpr double largest = std::numeric_limits<float>::max();
  std::string text = fmt::to_string(static_cast<float>(std::clamp(value, -largest, largest)));
  if (text.find('.') == std::string::npos) {
    text.insert(std::min(text.find('e'), text.size()), ".0");
  }
  return replaced(text, "e", "E");
}

}  // namespace pfqi
