#pragma once

#include <charconv>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// None of these depends on the locale.

namespace pfqi {

std::string_view trimmed(std::string_view text);
std::string lowerCase(std::string_view text);
/// The parts between any of the separators, with no empty ones.
std::vector<std::string_view> words(std::string_view text, std::string_view separators);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);
/// With a space for each control character, so that a user's text cannot break up a message.
std::string oneLine(std::string_view text);
/// Breaks lines between words, so that none that has two is longer than `width`.
std::string wrapText(std::string_view text, std::size_t width);
/// In quotes, on one line and cut short, for a message.
std::string excerpt(std::string_view text, std::size_t longest = 48);
/// "a, b and 3 more"
std::string listed(std::span<const std::string> items, std::size_t most);
/// The last part of a path, which may be a folder's.
std::string fileName(const std::string& path);

/// Those of the first few.
std::string fileNames(std::span<const std::string> paths);

/// "1 day", "12,345 days"
std::string counted(std::size_t count, std::string_view noun);

/// Empty unless the whole text is one number, as C++ writes it.
template <class Number>
std::optional<Number> plainNumber(std::string_view text) {
  Number number{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  return error == std::errc{} && stop == end ? std::optional(number) : std::nullopt;
}

}  // namespace pfqi
