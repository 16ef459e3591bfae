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

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the compiler's own 0 for a pointer.
  auto operator<=>(const Choice&) const = default;
};

enum class Verdict {
  Adopt,      ///< The judge finds the choice better than every baseline.
  Keep,       ///< It does not.
  Unproven,   ///< The data cannot tell what other actions would do.
  Unchecked,  ///< Nothing has judged it: the choice is B_k's.
};

/// Why a log cannot prove any advice.
enum class Doubt {
  NotTrajectories,
  NoExploration,
  FailedCheck,  ///< Its twin does not predict the rows that were held out.
  OutsideData,  ///< The choice spends much of its time where the twin is guessing.
  LongRun,      ///< The choice leads at first, but falls behind a baseline if it is left running.
  NoJudge,      ///< It is a controller's, on which B_k alone misleads.
};

// As result files and JSON have them, in the order of the enumerations.
inline constexpr std::array<std::string_view, 4> verdictNames{"adopt", "keep", "unproven",
                                                              "unchecked"};
inline constexpr std::array<std::string_view, 3> judgeNames{"simulator", "twin", "index"};
inline constexpr std::array<std::string_view, 6> doubtNames{
    "not-trajectories", "no-exploration", "failed-check", "outside-data", "long-run", "no-judge"};

constexpr std::string_view nameOf(Doubt doubt) {
  return doubtNames.at(static_cast<std::size_t>(doubt));
}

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
  std::optional<Doubt> doubt;  ///< Set exactly if it is unproven.
  /// In a twin, the share of the choice's steps for which that has no data to go by.
  std::optional<double> shareOutside;

  [[nodiscard]] bool favoursChoice() const {
    return verdict == Verdict::Adopt || verdict == Verdict::Unchecked;
  }

  void castDoubt(Doubt why) {
    verdict = Verdict::Unproven;
    doubt = why;
  }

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
