#pragma once

#include <map>
#include <ostream>
#include <string>
#include <string_view>

namespace pfqi {

// What the exports to programming languages share.

/// An ASCII letter or digit.
bool isPlain(char letter);

using Fields = std::map<std::string, std::string>;

/// Writes the form, in which every second piece between dollar signs names a field.
void fillForm(std::string_view form, const Fields& fields, std::ostream& out);

/// Only its ASCII letters and digits, with one underscore wherever others stood between them.
std::string identifierOf(std::string_view text);

/// On one line, and with nothing that could end or nest a block comment in C or Structured Text.
std::string commentText(std::string_view text);

/// "20.0", "1.5E-07": C and Structured Text both read it back as this float.
std::string realLiteral(double value);

}  // namespace pfqi
