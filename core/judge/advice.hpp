#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/statistics.hpp"
#include "core/judge/judge.hpp"

namespace pfqi {

/// A learned policy, and the persistence k' at which it runs.
struct Choice {
  int arm = 0;  ///< A position among the experiment's arms.
  int runAt = 1;

  auto operator<=>(const Choice&) const = default;
};

enum class Verdict {
  Adopt,      ///< The judge finds the choice better than every baseline.
  Keep,       ///< It does not.
  Unchecked,  ///< Nothing has judged it: the choice is B_k's.
};

// As result files and JSON have them, in the order of the enumerations.
inline constexpr std::array<std::string_view, 3> verdictNames{"adopt", "keep", "unchecked"};
inline constexpr std::array<std::string_view, 2> judgeNames{"simulator", "index"};

constexpr std::string_view nameOf(Verdict verdict) {
  return verdictNames.at(static_cast<std::size_t>(verdict));
}

constexpr std::string_view nameOf(JudgeKind judge) {
  return judgeNames.at(static_cast<std::size_t>(judge));
}

struct ChoiceReturn {
  Choice choice;
  Estimate earned;

  bool operator==(const ChoiceReturn&) const = default;
};

struct BaselineEstimate {
  Baseline baseline;
  Estimate earned;

  bool operator==(const BaselineEstimate&) const = default;
};

/// A verdict, a choice and the evidence. A judge's returns are all from the same fresh starts,
/// which had no part in the choosing.
struct Advice {
  Verdict verdict = Verdict::Unchecked;
  JudgeKind judge = JudgeKind::Index;
  Choice choice;
  std::optional<Estimate> earned;   ///< Empty if nothing has played the choice.
  std::vector<ChoiceReturn> rates;  ///< The best choice at each k', ascending.
  std::vector<BaselineEstimate> baselines;

  bool operator==(const Advice&) const = default;
};

/// The one that earns most, of those that act at every step; null if there is none.
inline const BaselineEstimate* bestBaseline(std::span<const BaselineEstimate> baselines) {
  const auto best = std::ranges::max_element(baselines, {}, [](const BaselineEstimate& each) {
    return std::pair(each.baseline.persistence == 1, each.earned.mean);
  });
  return best == baselines.end() ? nullptr : &*best;
}

}  // namespace pfqi
