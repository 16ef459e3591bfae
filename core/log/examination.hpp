#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/input_error.hpp"
#include "core/log/log.hpp"
#include "core/log/roles.hpp"

namespace pfqi {

/// Why a log cannot be used as it is now read. Its message names controls, never flags.
struct Obstacle {
  /// One way out, which the user can take with a click.
  struct Answer {
    std::string label;  ///< "They ended at a goal or a crash"
    /// Settings to assign, by key, as text.
    std::vector<std::pair<std::string, std::string>> settings;
  };

  std::string message;
  std::vector<Answer> answers;
  std::string setting;  ///< The key of the setting that is at fault, if one is.
  /// In that setting's text, the bytes at fault, if it is a formula.
  std::size_t position = 0;
  std::size_t length = 0;
};

/// An obstacle, thrown.
class LogRefusal : public InputError {
 public:
  explicit LogRefusal(Obstacle obstacle)
      : InputError(obstacle.message),
        obstacle_(std::make_shared<const Obstacle>(std::move(obstacle))) {}

  [[nodiscard]] const Obstacle& obstacle() const { return *obstacle_; }

 private:
  std::shared_ptr<const Obstacle> obstacle_;  // So that a copy cannot throw.
};

/// A log over time, thinned for drawing. Rows are in the order in which they are learned from.
struct Signals {
  struct Series {
    std::string name;
    Role role = Role::State;  ///< State, TakenAction or Reward; Ignore for any other numbers.
    /// For each bucket of rows, the least and the greatest value; NaN if it has none.
    std::vector<double> lows;
    std::vector<double> highs;
    std::vector<std::string> words;  ///< If not empty, a value is a position among these.
  };

  std::size_t rows = 0;  ///< Shared evenly among the buckets, of which there are at most 1,000.
  double stepSeconds = 0;
  std::vector<Series> series;
  std::vector<std::size_t> cuts;     ///< Buckets in which an episode starts, but for the first.
  std::vector<std::size_t> skipped;  ///< Buckets with a row that gave no transition for a fault.
};

/// As much as can be made of a table under some settings.
struct Examination {
  LogPreview preview;  ///< With any derived columns.
  Signals signals;
  std::string summary;     ///< In lines, and never empty.
  std::optional<Log> log;  ///< Set unless there is an obstacle.
  std::optional<Obstacle> obstacle;
  /// If the obstacle came after the transitions were made: those, only to be counted. Where the
  /// actions are too many, one stands for all.
  std::optional<Log> unready;
};

}  // namespace pfqi
