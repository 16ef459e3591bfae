#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace pfqi {

/// "640 kB", "1.5 GB"
std::string sizeText(std::size_t bytes);

/// Throws InputError if this process cannot have so much. `job` starts the sentence.
void requireMemory(std::size_t bytes, std::string_view job);

}  // namespace pfqi
