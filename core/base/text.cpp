#include "core/base/text.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

namespace pfqi {

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return lower;
}

std::vector<std::string_view> words(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> found;
  for (std::size_t start = text.find_first_not_of(separators); start < text.size();) {
    const std::size_t end = text.find_first_of(separators, start);
    found.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return found;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result(text);
  for (std::size_t at = 0; (at = result.find(from, at)) != std::string::npos; at += to.size()) {
    result.replace(at, from.size(), to);
  }
  return result;
}

std::string oneLine(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(
      line, [](unsigned char byte) { return byte < ' '; }, ' ');
  return line;
}

std::string excerpt(std::string_view text, std::size_t longest) {
  while (longest < text.size() && (text[longest] & 0xC0) == 0x80) {
    ++longest;  // To the end of a UTF-8 character.
  }
  return fmt::format("\"{}{}\"", oneLine(text.substr(0, longest)),
                     text.size() > longest ? "..." : "");
}

std::string listed(std::span<const std::string> items, std::size_t most) {
  const std::string first =
      fmt::to_string(fmt::join(items.first(std::min(items.size(), most)), ", "));
  return items.size() > most ? fmt::format("{} and {} more", first, items.size() - most) : first;
}

std::string fileName(const std::string& path) {
  const std::filesystem::path whole = path;
  return (whole.has_filename() ? whole : whole.parent_path()).filename();
}

std::string fileNames(std::span<const std::string> paths) {
  std::vector<std::string> names(paths.size());
  std::ranges::transform(paths, names.begin(), fileName);
  return listed(names, 3);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

std::string wrapText(std::string_view text, std::size_t width) {
  std::string wrapped(text);
  for (std::size_t start = 0; wrapped.size() - start > width;) {
    std::size_t space = wrapped.rfind(' ', start + width);
    if (space == std::string::npos || space < start) {
      space = wrapped.find(' ', start);
    }
    if (space == std::string::npos) {
      break;
    }
    wrapped[space] = '\n';
    start = space + 1;
  }
  return wrapped;
}

}  // namespace pfqi
