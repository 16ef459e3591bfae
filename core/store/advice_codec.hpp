#pragma once

#include <span>
#include <string>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/judge/advice.hpp"

namespace pfqi {

/// JSON, which docs/result-file.md describes.
std::string encodeAdvice(const Advice& advice);

/// Throws InputError unless the text is advice on so many arms.
Advice decodeAdvice(std::string_view text, int arms);

/// The enumerator at this name's position. Throws InputError.
template <class Enumeration>
Enumeration enumeratorNamed(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw InputError("It is damaged, or from a newer version: it names " + excerpt(name) + '.');
  }
  return static_cast<Enumeration>(found - names.begin());
}

}  // namespace pfqi
