#include "core/log/transitions.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include <fmt/format.h>

#include "core/base/memory.hpp"
#include "core/base/text.hpp"
#include "core/log/clock.hpp"

namespace pfqi {
namespace {

constexpr StateIndex noState = std::numeric_limits<StateIndex>::max();

class TransitionMaker {
 public:
  TransitionMaker(Sheet& sheet, Batch& batch)
      : sheet_(sheet),
        batch_(batch),
        actions_(sheet.columnsOf(Role::TakenAction)),
        needed_(sheet.columnsOf(Role::State)),
        hasNext_(sheet.has(Role::Next)) {
    for (const std::size_t column : needed_) {
      states_.emplace_back(sheet.values(column));
      if (hasNext_) {
        nexts_.emplace_back(sheet.nextColumns[column]->values);
      }
    }
    for (const Role role : {Role::Terminated, Role::Truncated}) {
      for (const std::size_t column : sheet.columnsOf(role)) {
        // Some files mark the ends, and leave the other cells empty.
        if (column < sheet.firstDerived && std::ranges::count(sheet.values(column), 0) > 0) {
          flags_.push_back(column);
        }
      }
    }
    for (const Role role : {Role::Next, Role::TakenAction, Role::Reward, Role::Cost}) {
      std::ranges::copy(sheet.columnsOf(role), std::back_inserter(needed_));
    }
    needed_.insert(needed_.end(), flags_.begin(), flags_.end());
  }

  std::vector<RowIndex> make() && {
    reserve();
    StateIndex carried = noState;  // The next state of the row before, if its episode goes on.
    for (RowIndex row = 0; row < sheet_.rows(); ++row) {
      if (row % 4096 == 0) {
        sheet_.control.reach(static_cast<double>(row) / static_cast<double>(sheet_.rows()));
      }
      carried = add(row, carried);
    }
    report();
    return std::move(used_);
  }

 private:
  using Columns = std::vector<std::span<const double>>;

  void reserve() {
    if (states_.size() > maxStateSize) {
      throw LogRefusal({fmt::format("Its state has {}, and the limit is {}.",
                                    counted(states_.size(), "value"), maxStateSize)});
    }
    const std::size_t rows = sheet_.rows();
    const std::size_t lasts = hasNext_ ? rows - std::ranges::count(sheet_.ends, RowEnd::None) : 0;
    const std::size_t values = (rows + lasts) * states_.size();
    requireMemory(
        sizeof(double) * (values + rows * sheet_.columns.size()) + 2 * sizeof(Transition) * rows,
        "Reading it");
    batch_.stateSize = states_.size();
    batch_.stateValues.reserve(values);
    batch_.transitions.reserve(rows);
    used_.reserve(rows);
  }

  static bool isWhole(const Columns& columns, RowIndex row) {
    return std::ranges::all_of(columns, [&](const auto& x) { return std::isfinite(x[row]); });
  }

  [[nodiscard]] bool lacks(std::span<const std::size_t> columns, RowIndex row) const {
    return std::ranges::any_of(
        columns, [&](std::size_t column) { return !std::isfinite(sheet_.values(column)[row]); });
  }

  StateIndex addState(const Columns& columns, RowIndex row) {
    for (const std::span<const double> values : columns) {
      batch_.stateValues.push_back(values[row]);
    }
    return stateCount_++;
  }

  [[nodiscard]] bool startsAt(RowIndex row, StateIndex state) const {
    return state != noState && std::ranges::equal(batch_.state(state), states_, {}, {},
                                                  [&](const auto& x) { return x[row]; });
  }

  [[nodiscard]] bool isTerminal(RowIndex row) const {
    return sheet_.ends[row] == RowEnd::Terminal ||
           (sheet_.ends[row] == RowEnd::Unmarked &&
            sheet_.source.unmarkedEnds == UnmarkedEnds::Terminal);
  }

  /// Whether the row only shows where its episode ended.
  [[nodiscard]] bool isLastState(RowIndex row) const {
    const bool hasNoReward = sheet_.rewardLooksAhead && std::isnan(sheet_.rewards[row]);
    return !sheet_.goesOn(row) && !sheet_.reachesNext[row] && !hasNext_ &&
           (!isTerminal(row) || lacks(actions_, row) || hasNoReward);
  }

  StateIndex add(RowIndex row, StateIndex carried) {
    if (sheet_.isNoStep[row]) {
      return noState;
    }
    if (!isWhole(states_, row)) {
      return skip(row);
    }
    if (isLastState(row)) {
      ++lastRows_;
      if (carried != noState) {
        batch_.transitions.back().terminal = isTerminal(row);
      }
      return noState;
    }
    const bool terminal = isTerminal(row);
    const bool hasSuccessor =
        hasNext_ ? isWhole(nexts_, row) : sheet_.reachesNext[row] && isWhole(states_, row + 1);
    if (!hasNext_ && !hasSuccessor && !terminal && !lacks(needed_, row)) {
      return noState;  // The fault is the following row's.
    }
    const double reward = sheet_.rewards[row];
    if (lacks(actions_, row) || lacks(flags_, row) || std::isnan(reward) ||
        !(hasSuccessor || terminal)) {
      return skip(row);
    }
    if (std::abs(reward) > maxReward) {
      throw LogRefusal({fmt::format("At {}, a reward of {} passes the limit of {}.",
                                    sheet_.placesOf({&row, 1}), reward, maxReward)});
    }
    const StateIndex state = startsAt(row, carried) ? carried : addState(states_, row);
    if (carried == noState) {
      batch_.starts.push_back(state);
    }
    StateIndex next = state;
    if (hasSuccessor) {
      next = hasNext_ ? addState(nexts_, row) : addState(states_, row + 1);
    }
    batch_.transitions.push_back({state, 0, reward, next, terminal});
    used_.push_back(row);
    return sheet_.goesOn(row) ? next : noState;
  }

  StateIndex skip(RowIndex row) {
    sheet_.skipped[row] = true;
    const auto column = std::ranges::find_if(needed_, [&](std::size_t each) {
      return each < sheet_.firstDerived && !std::isfinite(sheet_.values(each)[row]);
    });
    if (column == needed_.end()) {
      undefined_.push_back(row);
    } else {
      holes_.push_back(row);
      ++holesByColumn_[*column];
    }
    return noState;
  }

  void report() {
    std::vector<std::string> counts;
    for (const auto& [column, count] : holesByColumn_) {
      counts.push_back(fmt::format("{} in {}", fmt::group_digits(count), sheet_.quoted(column)));
    }
    if (!holes_.empty()) {
      sheet_.note(fmt::format(
          "{} had a missing value ({}), and gave no transition: {}. An episode ends at each hole.",
          counted(holes_.size(), "row"), listed(counts, 8), sheet_.placesOf(holes_)));
    }
    if (!undefined_.empty()) {
      sheet_.note(fmt::format(
          "In {} a formula had no value, as beside a hole or an episode's end, which gave no "
          "transition: {}.",
          counted(undefined_.size(), "row"), sheet_.placesOf(undefined_)));
    }
    if (lastRows_ > 0) {
      sheet_.note(fmt::format(
          "{} had no successor, being the last of an episode, and gave only a next state.",
          counted(lastRows_, "row")));
    }
    // Tags that are written on change leave a hole wherever they stand still.
    const std::size_t tolerated = sheet_.written.empty() ? 10 : 1;
    if (holes_.size() > tolerated * used_.size()) {
      refuseHoles();
    }
    if (used_.empty()) {
      throw LogRefusal({undefined_.empty() ? "No row is followed by another of its episode, so it "
                                             "holds no transition."
                                           : "The formulas have no value in any row that could "
                                             "give a transition."});
    }
  }

  [[noreturn]] void refuseHoles() const {
    const auto [column, count] = *std::ranges::max_element(
        holesByColumn_, {}, [](const auto& entry) { return entry.second; });
    Obstacle obstacle{
        fmt::format("Too few rows are whole: {} has no value in {} of {}.", sheet_.quoted(column),
                    fmt::group_digits(count), counted(sheet_.rows(), "row")),
        resamplingAnswers(sheet_)};
    obstacle.answers.push_back(
        {"Ignore " + sheet_.quoted(column), {sheet_.choice(column, Role::Ignore)}});
    throw LogRefusal(obstacle);
  }

  Sheet& sheet_;
  Batch& batch_;
  std::vector<std::size_t> actions_;
  std::vector<std::size_t> flags_;
  std::vector<std::size_t> needed_;
  bool hasNext_;
  Columns states_;
  Columns nexts_;

  StateIndex stateCount_ = 0;
  std::vector<RowIndex> used_;
  std::vector<RowIndex> holes_;
  std::vector<RowIndex> undefined_;
  std::map<std::size_t, std::size_t> holesByColumn_;
  std::size_t lastRows_ = 0;
};

}  // namespace

std::vector<RowIndex> makeTransitions(Sheet& sheet, Batch& batch) {
  return TransitionMaker(sheet, batch).make();
}

}  // namespace pfqi
