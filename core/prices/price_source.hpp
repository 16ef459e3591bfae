#pragma once

#include <string>
#include <vector>

#include "core/table/table_source.hpp"

namespace pfqi {

/// Where prices are, and how to read them.
struct PriceSource {
  std::vector<std::string> files;
  DateOrder dateOrder = DateOrder::Auto;
  std::string timeZone = "auto";
  std::string session = "01:00-21:29";

  bool operator==(const PriceSource&) const = default;
};

}  // namespace pfqi
