#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/base/job_control.hpp"
#include "core/log/examination.hpp"
#include "core/log/log_source.hpp"
#include "core/table/table.hpp"

namespace pfqi {

using RowIndex = std::uint32_t;

/// What comes after a row.
enum class RowEnd : std::uint8_t { None, Unmarked, Truncated, Terminal };

/// A table on its way to being a log. It shares the table's columns until a stage changes them.
/// Each stage throws a LogRefusal if it cannot go on.
struct Sheet {
  Sheet(const Table& read, const LogSource& settings, JobControl& reading);

  const Table& table;
  const LogSource& source;
  JobControl& control;

  /// The derived ones come last, and have no values until they are worked out.
  std::vector<std::shared_ptr<const Column>> columns;
  std::size_t firstDerived = 0;
  LogPreview preview;         ///< The names and the roles.
  std::vector<bool> guessed;  ///< By column: neither its name nor the user gave it its role.
  /// For a value of the state, the column that holds it one step later. Others have none.
  std::vector<std::shared_ptr<const Column>> nextColumns;
  /// By column and row, for a log of times, tags and values: whether the tag was written then.
  std::vector<std::vector<bool>> written;

  // By row.
  std::vector<RowIndex> origins;  ///< In the table.
  std::vector<RowEnd> ends;
  std::vector<bool> reachesNext;  ///< Whether a formula sees the following row from it.
  std::vector<bool> isNoStep;     ///< It only shows a state, as at a reset.
  std::vector<bool> skipped;      ///< It gave no transition for a fault.
  std::vector<double> seconds;    ///< Empty if no column tells the time.
  std::vector<double> rewards;    ///< Empty until they are known.

  bool filesAreEpisodes = true;
  bool rewardLooksAhead = false;
  double stepSeconds = 0;
  std::vector<std::string> readings;

  [[nodiscard]] std::size_t rows() const { return origins.size(); }
  [[nodiscard]] const std::vector<double>& values(std::size_t column) const {
    return columns[column]->values;
  }
  [[nodiscard]] std::vector<std::size_t> columnsOf(Role role) const {
    return preview.columnsOf(role);
  }
  [[nodiscard]] bool has(Role role) const { return !columnsOf(role).empty(); }
  [[nodiscard]] bool goesOn(std::size_t row) const { return ends[row] == RowEnd::None; }
  /// In quotes, for a message.
  [[nodiscard]] std::string quoted(std::size_t column) const;
  [[nodiscard]] std::string namesOf(std::span<const std::size_t> some) const;
  /// "line 6, line 10 and 3 more"
  [[nodiscard]] std::string placesOf(std::span<const RowIndex> some) const;
  /// The setting that gives a column this role, and keeps the user's other choices.
  [[nodiscard]] std::pair<std::string, std::string> choice(std::size_t column, Role role) const;

  /// Starts over with these rows, as one episode.
  void setOrigins(std::vector<RowIndex> rows);
  /// Keeps these rows, in this order, as one episode.
  void keep(std::span<const RowIndex> kept);
  /// A stronger end takes the place of a weaker one.
  void endAt(std::size_t row, RowEnd end);
  void setValues(std::size_t column, std::vector<double> changed);
  void note(std::string reading) { readings.push_back(std::move(reading)); }
};

/// All but its values.
Column emptyLike(const Column& column);

}  // namespace pfqi
