#pragma once

#include <array>
#include <compare>
#include <string>
#include <string_view>

#include <fmt/core.h>

namespace pfqi {

/// A policy that was not learned, whose return stands beside those that were.
struct Baseline {
  enum class Kind { Controller, Rule, Uniform };

  /// As result files and JSON have them.
  static constexpr std::array<std::string_view, 3> kindNames{"controller", "rule", "uniform"};

  Kind kind = Kind::Uniform;
  std::string rule;     ///< The name that the task gives it.
  int persistence = 1;  ///< Above 1 only to show what holding its actions does.

  [[nodiscard]] std::string_view kindName() const {
    return kindNames.at(static_cast<std::size_t>(kind));
  }

  /// "Stay flat", "Uniform policy", "Uniform policy, k = 4"
  [[nodiscard]] std::string name() const {
    const std::string own = kind == Kind::Rule         ? rule
                            : kind == Kind::Controller ? "Logged controller"
                                                       : "Uniform policy";
    return persistence == 1 ? own : fmt::format("{}, k = {}", own, persistence);
  }

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the compiler's own 0 for a pointer.
  auto operator<=>(const Baseline&) const = default;
};

}  // namespace pfqi
