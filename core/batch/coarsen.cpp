#include "core/batch/coarsen.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/statistics.hpp"
#include "core/batch/profile.hpp"

namespace pfqi {
namespace {

constexpr int longestSpan = 256;
/// In which the quickest value of the state responds, and an action is typically held.
constexpr int stepsToRespond = 8;
constexpr int stepsToHold = 4;

bool leadsTo(const Transition& before, const Transition& after) {
  return !before.terminal && before.next == after.state;
}

/// For each value of the state, the mean square of its change over so many steps. Empty if few
/// episodes are so long.
std::vector<double> variogram(const Batch& batch, std::size_t lag) {
  const std::size_t stride = 1 + batch.transitions.size() / 4000;
  std::vector<double> squares(batch.stateSize);
  std::size_t count = 0;
  for (const std::span<const Transition> episode : batch.episodes()) {
    for (std::size_t step = 0; step + lag <= episode.size(); step += stride, ++count) {
      const std::span<const double> from = batch.state(episode[step].state);
      const std::span<const double> to = batch.state(episode[step + lag - 1].next);
      for (std::size_t value = 0; value < squares.size(); ++value) {
        squares[value] += std::pow(to[value] - from[value], 2);
      }
    }
  }
  for (double& square : squares) {
    square /= static_cast<double>(count);
  }
  return 4 * count * stride < batch.transitions.size() ? std::vector<double>() : squares;
}

std::vector<double> variances(const Batch& batch) {
  std::vector<double> all;
  std::vector<double> values(std::min<std::size_t>(batch.stateCount(), 4000));
  for (std::size_t value = 0; value < batch.stateSize; ++value) {
    for (std::size_t index = 0; index < values.size(); ++index) {
      values[index] =
          batch.state(static_cast<StateIndex>(index * batch.stateCount() / values.size()))[value];
    }
    const double mean = estimateMean(values).mean;
    all.push_back(std::transform_reduce(values.begin(), values.end(), 0.0, std::plus(),
                                        [&](double each) { return std::pow(each - mean, 2); }) /
                  static_cast<double>(values.size()));
  }
  return all;
}

}  // namespace

int typicalHold(const Batch& batch) {
  std::vector<int> holds = holdsOf(batch);
  std::ranges::nth_element(holds, holds.begin() + std::ssize(holds) / 2);
  return holds[holds.size() / 2];
}

// A value has responded once it has moved, beyond its noise, by half of its variance.
int suitableSpan(const Batch& batch) {
  constexpr std::size_t fewestTransitions = 1000;
  const int most = std::min({longestSpan, typicalHold(batch) / stepsToHold,
                             static_cast<int>(batch.transitions.size() / fewestTransitions)});
  if (most < 4) {
    return 1;
  }
  const std::vector<double> noise = variogram(batch, 1);
  const std::vector<double> spread = variances(batch);
  const auto isSlowerThan = [&](int lag) {
    const std::vector<double> moved = variogram(batch, lag);
    for (std::size_t value = 0; value < moved.size(); ++value) {
      if (moved[value] - noise[value] > spread[value] / 2) {
        return false;
      }
    }
    return !moved.empty();
  };
  int span = 1;
  while (2 * span <= most && isSlowerThan(span * stepsToRespond)) {
    span *= 2;
  }
  return span < 4 ? 1 : span;
}

Batch coarsen(const Batch& batch, int span, double gamma) {
  Batch coarse{.actions = batch.actions, .stateSize = batch.stateSize};
  std::vector<int> votes(batch.actions.size());
  for (const std::span<const Transition> episode : batch.episodes()) {
    const std::size_t before = coarse.transitions.size();
    bool joined = false;  // To the last coarse transition.
    for (std::size_t first = 0, last = 0; first < episode.size(); first = ++last) {
      while (last + 1 < std::min(episode.size(), first + span) &&
             leadsTo(episode[last], episode[last + 1])) {
        ++last;
      }
      if (last + 1 < first + span && !episode[last].terminal) {
        joined = false;
        continue;
      }
      Transition whole{.state = joined ? coarse.transitions.back().next
                                       : coarse.addState(batch.state(episode[first].state)),
                       .next = coarse.addState(batch.state(episode[last].next)),
                       .terminal = episode[last].terminal};
      std::ranges::fill(votes, 0);
      for (std::size_t step = last + 1; step-- > first;) {
        whole.reward = episode[step].reward + gamma * whole.reward;
        ++votes[episode[step].action];
      }
      whole.action = static_cast<Action>(std::ranges::max_element(votes) - votes.begin());
      coarse.transitions.push_back(whole);
      joined = last + 1 < episode.size() && leadsTo(episode[last], episode[last + 1]);
    }
    if (coarse.transitions.size() > before) {
      coarse.starts.push_back(coarse.transitions[before].state);
    }
  }
  if (coarse.transitions.empty()) {
    throw InputError(
        fmt::format("span: Must be less, since no episode has {} rows in a row.", span));
  }
  return coarse;
}

}  // namespace pfqi
