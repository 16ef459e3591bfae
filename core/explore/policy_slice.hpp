#pragma once

#include <cstddef>
#include <vector>

#include "core/base/run_control.hpp"
#include "core/problem/problem.hpp"
#include "core/regression/q_function.hpp"

namespace pfqi {

/// The values that one variable of the state takes, cut into cells.
struct StateRange {
  double low = 0;  ///< The outer edges of the first and the last cell.
  double high = 1;
  int cells = 1;  ///< One for each value, if the values are a few whole numbers.
  int typicalCell = 0;

  [[nodiscard]] double centreOf(int cell) const {
    return low + (high - low) * (cell + 0.5) / cells;
  }
};

/// The states that an experiment learns from.
struct StateSpace {
  std::vector<StateRange> ranges;
  std::vector<std::vector<double>> sample;    ///< Evenly spread over the batch.
  std::function<bool(StateView)> isPossible;  ///< As its task has it.
};

/// From the first run's batch, or from the states that OFVI draws.
StateSpace stateSpaceOf(const Problem& problem, const RunControl& control);

/// The two variables, in the state's order, whose values it would cost the policy most not to know.
/// Of a state with one, that twice.
std::pair<int, int> mostTelling(const QFunction& q, const StateSpace& space,
                                const RunControl& control);

/// A plane through the states.
struct Slice {
  int across = 0;
  int up = 0;              ///< The same as `across` for a line.
  std::vector<int> cells;  ///< Where it cuts each other variable.

  [[nodiscard]] int rows(const StateSpace& space) const {
    return up == across ? 1 : space.ranges[up].cells;
  }
  [[nodiscard]] std::vector<double> stateAt(const StateSpace& space, int column, int row) const;
  bool operator==(const Slice&) const = default;
};

/// What a policy makes of one state.
struct Assessment {
  double value = 0;
  int choice = 0;
  double gap = 0;  ///< By which it beats the next best; 0 if there is no other.
  bool possible = true;
};

/// Row by row, from the lowest.
std::vector<Assessment> evaluateSlice(const QFunction& q, const StateSpace& space,
                                      const Slice& slice, const RunControl& control);

}  // namespace pfqi
