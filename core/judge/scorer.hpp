#pragma once

#include <functional>
#include <map>

#include "core/judge/advice.hpp"

namespace pfqi {

struct ScoreKey {
  JudgeKind judge = JudgeKind::Simulator;
  Purpose purpose = Purpose::Race;
  Choice choice;

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the compiler's own 0 for a pointer.
  auto operator<=>(const ScoreKey&) const = default;
};

/// The return of each episode that a choice has played, in the order of the starts.
using Scores = std::map<ScoreKey, std::vector<double>>;

/// Plays choices before a judge, and never the same episode twice. So judging that is given the
/// scores of an interrupted one goes on from where that was.
class Scorer {
 public:
  using Listener = std::function<void(const ScoreKey&, const std::vector<double>& returns)>;

  /// `scored` is called on several threads at once. The judge and the control must outlive it.
  Scorer(const Judge& judge, std::map<int, Policy> policiesByArm, Scores earlier, Listener scored,
         const RunControl& control);

  [[nodiscard]] const Judge& judge() const { return judge_; }

  /// For each choice, its returns. A purpose's starts must always have the same first.
  std::vector<std::vector<double>> returnsOf(std::span<const Choice> choices, const Starts& starts);
  [[nodiscard]] std::vector<double> returnsOf(const Baseline& baseline, const Starts& starts) const;

 private:
  const Judge& judge_;
  std::map<int, Policy> policies_;
  Scores scores_;
  Listener scored_;
  const RunControl& control_;
};

}  // namespace pfqi
