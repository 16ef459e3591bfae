#pragma once

#include <string>
#include <string_view>

namespace pfqi {

/// One of several parts of an experiment's runs, which are dealt out in turn.
struct Shard {
  int index = 0;
  int count = 1;

  [[nodiscard]] bool has(int run) const { return run % count == index; }
  /// "2/5"
  [[nodiscard]] std::string text() const;
  /// The inverse of text(). Throws InputError.
  static Shard read(std::string_view text);
};

}  // namespace pfqi
