#include "core/csv/csv_text.hpp"

#include <csv.h>

#include "core/base/text.hpp"

namespace pfqi {
namespace {

bool looksLikeFormula(std::string_view text) {
  return text.find_first_of("=+-@\t\r") == 0 && !plainNumber<double>(text);
}

}  // namespace

std::string csvCell(std::string_view text) {
  std::string cell = std::string(looksLikeFormula(text) ? "'" : "").append(text);
  if (cell.find_first_of(",;\"\t\r\n") == std::string::npos && trimmed(cell) == cell) {
    return cell;
  }
  std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
  csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
  return quoted;
}

std::string_view unguarded(std::string_view cell) {
  return cell.starts_with('\'') && looksLikeFormula(cell.substr(1)) ? cell.substr(1) : cell;
}

}  // namespace pfqi
