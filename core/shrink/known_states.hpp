#pragma once

#include <span>
#include <vector>

#include "core/base/range.hpp"
#include "core/problem/problem.hpp"
#include "core/shrink/lessons.hpp"

namespace pfqi {

/// For each value of the state, the range in which a controller may be trusted. Its ends are
/// floats.
class KnownStates {
 public:
  /// A little more than the ranges that were seen, and round. With none seen, all that are finite.
  explicit KnownStates(std::span<const Range> seen);
  KnownStates() = default;

  /// Makes room in the same way for more that one value was seen to take.
  void include(std::size_t value, Range seen);

  /// The ends of `bounds` must be floats.
  void narrow(std::size_t value, Range bounds);

  [[nodiscard]] const std::vector<Range>& ranges() const { return ranges_; }
  [[nodiscard]] bool contains(StateView state) const;

 private:
  std::vector<Range> ranges_;
};

/// The states of the batch, and those that the policy visits before the problem's judge. A random
/// batch alone would not do: it seldom goes where a good policy stays.
KnownStates knownStatesOf(const Problem& problem, const Policy& policy, int runAt,
                          const RunControl& control);

/// Whatever can play a policy: the problem's judge, or else its evaluator. Null if it has neither.
const Judge* playerOf(const Problem& problem);

struct Visits {
  std::vector<double> returns;
  StateList states;
  /// For each of those, how far past the edge of its data a twin would have let it go in one step.
  StateList overshoots;
  /// For each value, where it would have drifted if it had never been held back.
  std::vector<Range> drifts;
  std::vector<std::size_t> ends;  ///< Of the episodes, among the states.

  [[nodiscard]] std::vector<std::size_t> rowsHeldBack(std::size_t value) const;
};

Visits visit(const Judge& judge, const Policy& policy, int runAt, const Starts& starts,
             std::size_t stateSize, const RunControl& control);

}  // namespace pfqi
