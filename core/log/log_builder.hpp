#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/log/log.hpp"
#include "core/log/log_source.hpp"
#include "core/log/logged_actions.hpp"

namespace pfqi {

/// One row of any kind of log.
struct LogRow {
  std::span<const double> state;
  std::span<const double> next;      ///< Empty in every row, or in none.
  std::span<const double> controls;  ///< Empty where actions are words.
  std::string_view word;
  double reward = 0;
  bool terminated = false;
  bool truncated = false;
  std::optional<std::uint32_t> episode;  ///< Numbered as they first appear.
  std::optional<double> step;
  /// Set to its line for a row with no action or reward, which only shows where an episode ended.
  std::optional<std::size_t> bareAt;
};

/// Turns rows into episodes of transitions. Failures are InputErrors.
class LogBuilder {
 public:
  /// Refuses at once if about this many rows would pass a limit.
  LogBuilder(std::vector<std::string> stateNames, const std::vector<std::string>& controlNames,
             std::size_t expectedRows);

  void add(const LogRow& row);
  void note(std::string reading) { log_.readings.push_back(std::move(reading)); }

  [[nodiscard]] Log finish(const LogSource& source) &&;

 private:
  struct Row {
    double reward;
    StateIndex state;
    StateIndex next;
    std::uint32_t episode;
    bool terminated;
    bool truncated;
  };

  [[nodiscard]] std::vector<std::uint32_t> inEpisodeOrder();
  void truncateAtGaps(std::span<const std::uint32_t> order);
  /// Returns the row behind each transition.
  std::vector<std::uint32_t> makeTransitions(UnmarkedEnds unmarkedEnds);
  [[nodiscard]] bool continues(std::uint32_t row, std::uint32_t following) const;
  [[nodiscard]] StateIndex successor(const Row& row, const Row& following) const;
  [[nodiscard]] bool sameState(StateIndex index, std::span<const double> state) const;

  Log log_;
  LoggedActions actions_;
  std::vector<Row> rows_;
  std::vector<double> steps_;                     // By row, if the log counts them.
  std::map<std::size_t, std::size_t> bareLines_;  // By row.
  bool hasNext_ = false;
  bool hasEpisodes_ = false;
};

}  // namespace pfqi
