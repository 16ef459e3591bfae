#pragma once

#include <optional>
#include <vector>

#include "core/base/statistics.hpp"
#include "core/simulator/action_set.hpp"

namespace pfqi {

/// The evidence on whether to believe a twin, as plain data. Series have a value for each step, and
/// come in lists with one for each value of the state.
struct TwinCheck {
  using Series = std::vector<double>;

  /// Root mean squares, `stepsAhead` steps into held-out stretches, with the logged actions
  /// replayed and no feedback.
  struct Error {
    double twin = 0;
    double unchanged = 0;  ///< Of predicting that nothing changes.
    double average = 0;    ///< Of predicting the mean, whatever the state.

    /// The share of the better of those two's squared error that the twin takes away.
    [[nodiscard]] double skill() const;
  };

  /// Rows that the predicting member never saw.
  struct Stretch {
    std::vector<Action> actions;
    std::vector<Series> logged;
    std::vector<Series> predicted;
    std::vector<Series> reach;  ///< Half the width of the band that holds 95% of the twin's draws.
  };

  struct Response {
    Action action = 0;
    std::vector<Series> states;  ///< From a typical state, with the action held.
  };

  /// The log's own discounted return over so many steps, and the twin's for a copy of its
  /// controller.
  struct LoggedReturn {
    int steps = 0;
    Estimate logged;
    Estimate copied;
  };

  int depth = 0;  ///< The earlier steps that the twin sees.
  int stepsAhead = 1;
  std::vector<Error> errors;
  /// R squared of the held-out stretches' sums of rewards; empty if only an end changes a reward.
  std::optional<double> rewardFit;
  std::vector<Stretch> stretches;
  std::vector<Response> responses;
  std::optional<LoggedReturn> loggedReturn;
  bool passed = false;
};

}  // namespace pfqi
