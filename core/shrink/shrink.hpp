#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/base/job_control.hpp"
#include "core/shrink/known_states.hpp"
#include "core/shrink/rule_tree.hpp"

namespace pfqi {

inline constexpr int mostLeaves = 4096;
/// A small tree is good enough if it gives up less than this share of its teacher's lead over the
/// uniform policy.
inline constexpr double tolerableShrinkLoss = 0.02;

/// The share of its steps in which a controller may ask for the fallback in normal running.
inline constexpr double rarely = 0.01;

struct SmallController {
  std::shared_ptr<const RuleTree> tree;
  KnownStates known;
  std::vector<Range> tested;  ///< Of each value, over the states on which it was scored.
  /// The values that it often lets pass the edge of a twin's data, where it does not know.
  std::vector<std::size_t> escaping;
  /// Those that it would, but no rule reads them and it is good enough. Their known ranges take in
  /// the drift.
  std::vector<std::size_t> drifting;
  bool driftsFar = false;          ///< Over twice the range that was known.
  std::optional<Estimate> earned;  ///< Empty if there is no judge.
  /// The share of its teacher's lead that it gives up: in return, or with no judge in the teacher's
  /// own Q, on logged states that it was not fitted to.
  double loss = 0;
  bool endures = true;        ///< False if it falls behind a baseline when it is left running.
  bool keepsAhead = true;     ///< False if it earns less than a rival that its teacher beats.
  double shareUnknown = 0;    ///< Of its steps, in which it would say that it does not know.
  double shareChanging = 0;   ///< Of its decisions, in which it takes another action than before.
  std::vector<double> usage;  ///< For each of its nodes, the share of its steps that end there.

  [[nodiscard]] bool isSeldomLost() const { return shareUnknown < rarely; }
  [[nodiscard]] bool isGoodEnough() const {
    return loss < tolerableShrinkLoss && endures && keepsAhead;
  }
};

/// A choice as small trees of several sizes, with the evidence. The returns are all from the same
/// fresh starts.
struct Shrinking {
  Choice choice;
  JudgeKind judge = JudgeKind::Index;
  std::optional<Estimate> teacher;
  std::optional<Estimate> uniform;
  /// The best other baseline, such as the logged controller, if the judge has one.
  std::optional<BaselineEstimate> rival;
  std::vector<SmallController> sizes;  ///< Ascending.
  /// The smallest that is good enough, if any is; of those, first any that is seldom lost. If
  /// that drifts far, the largest like it.
  std::optional<std::size_t> advised;

  /// The largest with at most so many leaves. Requires that this size was tried.
  [[nodiscard]] std::size_t largestWithin(int leaves) const;
  [[nodiscard]] std::size_t best() const;
};

/// Distils the teacher into trees of the usual sizes, and of `alsoLeaves` if that is given. If the
/// advised one would often lose its way, trees that do not read the values that escape are tried
/// too. The trees do not depend on the threads, nor the usual ones of a try on `alsoLeaves`.
Shrinking shrink(const Problem& problem, Choice choice,
                 const std::shared_ptr<const QFunction>& teacher, std::optional<int> alsoLeaves,
                 JobControl& control);

}  // namespace pfqi
