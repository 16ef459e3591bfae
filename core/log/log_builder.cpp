#include "core/log/log_builder.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/memory.hpp"
#include "core/base/text.hpp"

namespace pfqi {

LogBuilder::LogBuilder(std::vector<std::string> stateNames,
                       const std::vector<std::string>& controlNames, std::size_t expectedRows)
    : actions_(controlNames) {
  if (stateNames.size() > maxStateSize) {
    throw InputError(fmt::format("Its state has {}, and the limit is {}.",
                                 counted(stateNames.size(), "value"), maxStateSize));
  }
  if (expectedRows > maxTransitions) {
    throw InputError(fmt::format("It has {}, and the limit is {}.", counted(expectedRows, "row"),
                                 fmt::group_digits(maxTransitions)));
  }
  // Room for an episode's last state in every fourth row.
  const std::size_t values = (expectedRows + expectedRows / 4) * stateNames.size();
  requireMemory(sizeof(double) * (values + expectedRows * controlNames.size()) +
                    3 * sizeof(Transition) * expectedRows,
                "Reading it");
  log_.batch.stateSize = stateNames.size();
  log_.batch.stateValues.reserve(values);
  log_.stateNames = std::move(stateNames);
  rows_.reserve(expectedRows);
}

void LogBuilder::add(const LogRow& row) {
  if (rows_.size() == maxTransitions) {
    throw InputError(
        fmt::format("the log passes the limit of {}.", counted(maxTransitions, "row")));
  }
  if (std::abs(row.reward) > maxReward) {
    throw InputError(fmt::format("a reward of {} passes the limit of {}.", row.reward, maxReward));
  }
  hasNext_ = !row.next.empty();
  hasEpisodes_ = row.episode.has_value();
  const std::uint32_t episode = row.episode.value_or(0);
  const Row* before = rows_.empty() ? nullptr : &rows_.back();
  const bool shared = hasNext_ && before != nullptr && !before->terminated && !before->truncated &&
                      before->episode == episode && sameState(before->next, row.state);
  const StateIndex state = shared ? before->next : log_.batch.addState(row.state);
  rows_.push_back({row.reward, state, hasNext_ ? log_.batch.addState(row.next) : state, episode,
                   row.terminated, row.truncated});
  if (row.step) {
    steps_.push_back(*row.step);
  }
  if (row.bareAt) {
    bareLines_[rows_.size() - 1] = *row.bareAt;
    actions_.repeatLast();
    return;
  }
  row.controls.empty() ? actions_.add(row.word) : actions_.add(row.controls);
}

std::vector<std::uint32_t> LogBuilder::makeTransitions(UnmarkedEnds unmarkedEnds) {
  Batch& batch = log_.batch;
  std::vector<std::uint32_t> order = inEpisodeOrder();
  if (!hasNext_ && !steps_.empty()) {
    truncateAtGaps(order);
  }
  batch.transitions.reserve(rows_.size());
  bool goesOn = false;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const Row& row = rows_[order[i]];
    const bool starts =
        !std::exchange(goesOn, i + 1 < order.size() && continues(order[i], order[i + 1]));
    const bool terminal =
        row.terminated || (!goesOn && !row.truncated && unmarkedEnds == UnmarkedEnds::Terminal);
    if (const auto bare = bareLines_.find(order[i]); bare != bareLines_.end()) {
      if (goesOn) {
        throw InputError(fmt::format(
            "Line {}: the row has no action or reward, but its episode goes on.", bare->second));
      }
      if (!starts) {
        batch.transitions.back().terminal = terminal;
      }
    } else if (hasNext_ || goesOn || terminal) {
      if (starts) {
        batch.starts.push_back(row.state);
      }
      batch.transitions.push_back({row.state, 0, row.reward,
                                   goesOn ? successor(row, rows_[order[i + 1]]) : row.next,
                                   terminal});
      order[batch.transitions.size() - 1] = order[i];
    }
  }
  order.resize(batch.transitions.size());
  return order;
}

StateIndex LogBuilder::successor(const Row& row, const Row& following) const {
  return !hasNext_ || sameState(row.next, log_.batch.state(following.state)) ? following.state
                                                                             : row.next;
}

Log LogBuilder::finish(const LogSource& source) && {
  Batch& batch = log_.batch;
  const std::vector<std::uint32_t> used = makeTransitions(source.unmarkedEnds);
  const std::size_t unused = rows_.size() - batch.transitions.size();
  if (batch.transitions.empty()) {
    throw InputError("No row is followed by another of its episode, so it holds no transition.");
  }
  if (unused > 0) {
    note(fmt::format(
        "{} had no successor, being the last of an episode, and gave only a next state.",
        counted(unused, "row")));
  }
  rows_ = std::vector<Row>();

  auto [set, byRow, reading, obstacle] = std::move(actions_).code(used, source.actionBins);
  batch.actions = std::move(set);
  if (!obstacle.empty()) {
    throw InputError(obstacle);
  }
  for (std::size_t i = 0; i < byRow.size(); ++i) {
    batch.transitions[i].action = byRow[i];
  }
  if (!reading.empty()) {
    note(std::move(reading));
  }
  return std::move(log_);
}

// An episode's name may come back because several were recorded at once, or because two logs were
// joined. Joining what does not belong together would invent a transition, so that needs evidence.
std::vector<std::uint32_t> LogBuilder::inEpisodeOrder() {
  std::vector<std::uint32_t> asWritten(rows_.size());
  std::iota(asWritten.begin(), asWritten.end(), 0);
  const auto place = [&](std::uint32_t row) {
    return std::pair(rows_[row].episode, steps_.empty() ? 0 : steps_[row]);
  };
  if (std::ranges::is_sorted(asWritten, {}, place)) {
    return asWritten;
  }
  std::vector<std::uint32_t> sorted = asWritten;
  std::ranges::stable_sort(sorted, {}, place);
  const auto changes = std::ranges::count_if(
      std::span(asWritten).subspan(1),
      [&](std::uint32_t row) { return rows_[row].episode != rows_[row - 1].episode; });
  const bool placesAreDistinct =
      !steps_.empty() && std::ranges::adjacent_find(sorted, {}, place) == sorted.end();
  if (placesAreDistinct || (steps_.empty() && 2 * changes > std::ssize(rows_))) {
    note(steps_.empty() ? "The episodes' rows alternate, and were sorted apart."
                        : "The rows were sorted by episode and step.");
    return sorted;
  }
  if (hasEpisodes_) {
    note("Some episodes share a name. Each unbroken stretch of rows is taken as one episode.");
  }
  return asWritten;
}

// Where rows are missing, the following one is not a row's successor.
void LogBuilder::truncateAtGaps(std::span<const std::uint32_t> order) {
  std::vector<std::pair<double, std::uint32_t>> rises;
  for (std::size_t i = 1; i < order.size(); ++i) {
    if (continues(order[i - 1], order[i])) {
      rises.emplace_back(steps_[order[i]] - steps_[order[i - 1]], order[i - 1]);
    }
  }
  if (rises.empty()) {
    return;
  }
  const auto middle = rises.begin() + (std::ssize(rises) - 1) / 2;
  std::nth_element(rises.begin(), middle, rises.end());
  const double usual = middle->first;
  std::size_t gaps = 0;
  for (const auto& [rise, row] : rises) {
    if (usual > 0 && rise > 1.75 * usual) {
      rows_[row].truncated = true;
      ++gaps;
    }
  }
  if (gaps > 0) {
    note(fmt::format("The step column has {}. Each ends an episode.", counted(gaps, "gap")));
  }
}

bool LogBuilder::continues(std::uint32_t row, std::uint32_t following) const {
  const Row& first = rows_[row];
  const Row& second = rows_[following];
  if (first.terminated || first.truncated || first.episode != second.episode ||
      (!steps_.empty() && steps_[following] < steps_[row])) {
    return false;
  }
  return hasEpisodes_ || !hasNext_ || sameState(first.next, log_.batch.state(second.state));
}

bool LogBuilder::sameState(StateIndex index, std::span<const double> state) const {
  return std::ranges::equal(log_.batch.state(index), state);
}

}  // namespace pfqi
