#include "core/shrink/known_states.hpp"

#include <algorithm>

namespace pfqi {

KnownStates::KnownStates(std::span<const Range> seen) {
  static constexpr double largest = 1e38;  // Of a float, nearly.
  const auto asFloat = [](double value) {
    return static_cast<float>(std::clamp(value, -largest, largest));
  };
  for (const Range& own : seen) {
    if (own.empty()) {
      ranges_.push_back({asFloat(-largest), asFloat(largest)});
      continue;
    }
    // A value that never changed gets only the room that a float's rounding needs.
    const double margin = std::max(0.1 * own.span(), 1e-6 * std::max(-own.low, own.high));
    ranges_.push_back({asFloat(roundestIn({own.low - 1.5 * margin, own.low - margin})),
                       asFloat(roundestIn({own.high + margin, own.high + 1.5 * margin}))});
  }
}

bool KnownStates::contains(StateView state) const {
  return std::ranges::equal(ranges_, state,
                            [](const Range& range, double value) { return range.contains(value); });
}

KnownStates knownStatesOf(const Problem& problem, const Policy& policy, int runAt,
                          const RunControl& control) {
  const std::size_t stateSize = problem.spaces.stateNames.size();
  std::vector<Range> seen(stateSize, Range::none());
  const auto include = [&](std::span<const double> states) {
    for (std::size_t position = 0; position < states.size(); ++position) {
      seen[position % stateSize].add(states[position]);
    }
  };
  if (problem.stage.kind != Stage::Kind::Absent ||
      (problem.subject.data().shelf && !problem.imagines())) {
    include(problem.firstBatch({}, control)->stateValues);
  }
  if (const Judge* judge = playerOf(problem)) {
    include(visit(*judge, policy, runAt, judge->startsFor(Purpose::Race, 64), stateSize, control)
                .states.values);
  }
  return KnownStates(seen);
}

const Judge* playerOf(const Problem& problem) {
  return problem.judge ? &*problem.judge : problem.evaluator ? &*problem.evaluator : nullptr;
}

Visits visit(const Judge& judge, const Policy& policy, int runAt, const Starts& starts,
             std::size_t stateSize, const RunControl& control) {
  std::vector<Visits> episodes(starts.count, {.states = {stateSize}});
  const auto watch = [&](std::size_t episode, const Simulator& simulator) {
    episodes[episode].states.add(simulator.state());
    episodes[episode].heldBack += simulator.leftItsData() ? 1 : 0;
  };
  Visits all{judge.play(policy, runAt, starts, control, watch), {stateSize}};
  for (const Visits& episode : episodes) {
    all.states.add(episode.states.values);
    all.heldBack += episode.heldBack;
  }
  return all;
}

}  // namespace pfqi
