#include "core/explore/policy_slice.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/base/parallel.hpp"
#include "core/ofvi/generative_model.hpp"

namespace pfqi {
namespace {

constexpr int mostCells = 64;
constexpr std::size_t sampleSize = 2000;

std::vector<std::vector<double>> sampleOf(const Problem& problem, const RunControl& control) {
  std::vector<std::vector<double>> sample;
  if (const auto& model = problem.model) {
    RandomStream random({.seed = problem.experiment.seed, .purpose = Purpose::Playback});
    sample.assign(sampleSize, model->startState());
    for (int n = 0; std::vector<double> & state : sample) {
      model->drawState(n++, random, state);
    }
    return sample;
  }
  const auto batch = problem.firstBatch({}, control);
  sample.resize(std::min<std::size_t>(batch->stateCount(), sampleSize));
  for (std::size_t n = 0; n < sample.size(); ++n) {
    const StateView state =
        batch->state(static_cast<StateIndex>(n * batch->stateCount() / sample.size()));
    sample[n].assign(state.begin(), state.end());
  }
  return sample;
}

StateRange rangeOf(std::vector<double> values) {
  std::ranges::sort(values);
  const double low = values.front();
  const double high = values.back();
  const bool whole =
      std::ranges::all_of(values, [](double each) { return each == std::round(each); });
  StateRange range{low, high, mostCells};
  if (high - low <= 1e-9 * std::abs(high)) {
    const double margin = std::max(0.5, 0.1 * std::abs(high));
    range = {low - margin, high + margin, 1};
  } else if (whole && high - low < mostCells) {
    range = {low - 0.5, high + 0.5, static_cast<int>(high - low) + 1};
  }
  const double share = (values[values.size() / 2] - range.low) / (range.high - range.low);
  range.typicalCell = std::clamp(static_cast<int>(share * range.cells), 0, range.cells - 1);
  return range;
}

Assessment assess(std::vector<double> values) {
  const int choice = greedyAction(values);
  const double best = std::exchange(values[choice], -std::numeric_limits<double>::infinity());
  const double next = std::ranges::max(values);
  return {best, choice, std::isfinite(next) ? best - next : 0};
}

}  // namespace

StateSpace stateSpaceOf(const Problem& problem, const RunControl& control) {
  StateSpace space;
  space.sample = sampleOf(problem, control);
  space.isPossible = problem.subject.task().isPossible;
  for (std::size_t variable = 0; variable < problem.spaces.stateNames.size(); ++variable) {
    std::vector<double> values(space.sample.size());
    std::ranges::transform(space.sample, values.begin(), [&](const auto& state) {
      return std::clamp(state[variable], -1e30, 1e30);
    });
    space.ranges.push_back(rangeOf(std::move(values)));
  }
  return space;
}

std::pair<int, int> mostTelling(const QFunction& q, const StateSpace& space,
                                const RunControl& control) {
  const std::size_t variables = space.ranges.size();
  if (variables <= 2) {
    return {0, static_cast<int>(variables) - 1};
  }
  // What is lost by acting on another state's value of one variable (Breiman's permutation test).
  const std::size_t count =
      std::min(space.sample.size(), std::max<std::size_t>(2000 / variables, 30));
  std::vector<double> losses(variables);
  const auto stateAt = [&](std::size_t index) {
    return space.sample[index % count * space.sample.size() / count];
  };
  parallelFor(variables, [&](std::size_t variable) {
    for (std::size_t index = 0; index < count; ++index) {
      control.poll();
      std::vector<double> state = stateAt(index);
      const std::vector<double> values = q.values(state);
      state[variable] = stateAt(index + count / 2)[variable];
      const double loss = std::ranges::max(values) - values[greedyAction(q.values(state))];
      losses[variable] += std::isfinite(loss) ? loss : 0;
    }
  });
  const auto takeLargest = [&] {
    const auto largest = std::ranges::max_element(losses);
    *largest = -1;
    return static_cast<int>(largest - losses.begin());
  };
  const int first = takeLargest();
  const int second = takeLargest();
  return {std::min(first, second), std::max(first, second)};
}

std::vector<double> Slice::stateAt(const StateSpace& space, int column, int row) const {
  std::vector<double> state(cells.size());
  for (int variable = 0; variable < std::ssize(cells); ++variable) {
    state[variable] = space.ranges[variable].centreOf(variable == across ? column
                                                      : variable == up   ? row
                                                                         : cells[variable]);
  }
  return state;
}

std::vector<Assessment> evaluateSlice(const QFunction& q, const StateSpace& space,
                                      const Slice& slice, const RunControl& control) {
  const int columns = space.ranges[slice.across].cells;
  std::vector<Assessment> cells(columns * slice.rows(space));
  parallelFor(slice.rows(space), [&](std::size_t row) {
    for (int column = 0; column < columns; ++column) {
      control.poll();
      const std::vector<double> state = slice.stateAt(space, column, static_cast<int>(row));
      Assessment& cell = cells[row * columns + column] = assess(q.values(state));
      cell.possible = !space.isPossible || space.isPossible(state);
    }
  });
  return cells;
}

}  // namespace pfqi
