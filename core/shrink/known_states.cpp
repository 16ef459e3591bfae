#include "core/shrink/known_states.hpp"

#include <algorithm>

namespace pfqi {
namespace {

Range roomFor(Range seen) {
  static constexpr double largest = 1e38;  // Of a float, nearly.
  const auto asFloat = [](double value) {
    return static_cast<float>(std::clamp(value, -largest, largest));
  };
  if (seen.empty()) {
    return {asFloat(-largest), asFloat(largest)};
  }
  // A value that never changed gets only the room that a float's rounding needs.
  const double margin = std::max(0.1 * seen.span(), 1e-6 * std::max(-seen.low, seen.high));
  return {asFloat(roundestIn({seen.low - 1.5 * margin, seen.low - margin})),
          asFloat(roundestIn({seen.high + margin, seen.high + 1.5 * margin}))};
}

}  // namespace

KnownStates::KnownStates(std::span<const Range> seen) : ranges_(seen.size()) {
  std::ranges::transform(seen, ranges_.begin(), roomFor);
}

void KnownStates::include(std::size_t value, Range seen) {
  ranges_[value].add(roomFor(seen));
}

void KnownStates::narrow(std::size_t value, Range bounds) {
  Range& range = ranges_[value];
  range = {std::max(range.low, bounds.low), std::min(range.high, bounds.high)};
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

std::vector<std::size_t> Visits::rowsHeldBack(std::size_t value) const {
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < overshoots.size(); ++row) {
    if (overshoots[row][value] != 0) {
      rows.push_back(row);
    }
  }
  return rows;
}

Visits visit(const Judge& judge, const Policy& policy, int runAt, const Starts& starts,
             std::size_t stateSize, const RunControl& control) {
  const Visits none{{}, {stateSize}, {stateSize}, std::vector(stateSize, Range::none())};
  const std::vector<double> zeros(stateSize);
  std::vector<Visits> episodes(starts.count, none);
  Visits all = none;
  all.returns =
      judge.play(policy, runAt, starts, control, [&](std::size_t episode, const Simulator& seen) {
        episodes[episode].states.add(seen.state());
        episodes[episode].overshoots.add(seen.overshoot().empty() ? zeros : seen.overshoot());
      });
  for (const Visits& episode : episodes) {
    all.states.add(episode.states.values);
    all.ends.push_back(all.states.size());
    all.overshoots.add(episode.overshoots.values);
    for (std::size_t value = 0; value < stateSize; ++value) {
      double heldBack = 0;
      for (std::size_t step = 0; step < episode.states.size(); ++step) {
        heldBack += episode.overshoots[step][value];
        all.drifts[value].add(episode.states[step][value] + heldBack);
      }
    }
  }
  return all;
}

}  // namespace pfqi
