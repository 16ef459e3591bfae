#pragma once

#include <span>

#include "core/task/task.hpp"

/// Optimal replacement, after Munos and Szepesvari (2008). The state is a machine's wear.
namespace pfqi::replacement {

inline constexpr double mostWear = 10;
inline constexpr double price = 30;
inline constexpr Action keep = 0;
inline constexpr Action replace = 1;

/// The solution at one discount.
class Optimum {
 public:
  explicit Optimum(double gamma);

  /// Keeping is best up to this wear.
  [[nodiscard]] double threshold() const { return threshold_; }
  [[nodiscard]] double value(double wear) const;

 private:
  [[nodiscard]] double valueOfKeeping(double wear, double limit) const;

  double gamma_;
  double threshold_ = 0;
};

/// One step of an episode, for its picture.
struct Period {
  double wear = 0;  ///< At its start.
  Action action = keep;
  double cost = 0;
};

Scene draw(std::span<const Period> past, double wear, double threshold);

Task task();

}  // namespace pfqi::replacement
