#include "core/experiment/shard.hpp"

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"

namespace pfqi {

std::string Shard::text() const {
  return fmt::format("{}/{}", index, count);
}

Shard Shard::read(std::string_view text) {
  constexpr int mostShards = 1000;
  const std::size_t slash = std::min(text.find('/'), text.size());
  const auto index = plainNumber<int>(text.substr(0, slash));
  const auto count = plainNumber<int>(text.substr(std::min(slash + 1, text.size())));
  if (!index || !count || *index < 0 || *index >= *count || *count > mostShards) {
    throw InputError(fmt::format("A shard is I/N, with I from 0 to N - 1 and N at most {}, not {}.",
                                 mostShards, excerpt(text)));
  }
  return {*index, *count};
}

}  // namespace pfqi
