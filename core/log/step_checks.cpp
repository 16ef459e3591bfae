#include "core/log/step_checks.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/log/episodes.hpp"

namespace pfqi {
namespace {

/// How far the state moves in each row's step, in each value's own mean move. 0 where not known.
std::vector<double> movesOf(const Sheet& sheet) {
  std::vector<double> moves(sheet.rows());
  double counted = 0;
  for (const std::size_t column : sheet.columnsOf(Role::State)) {
    sheet.control.poll();
    const std::vector<double>& x = sheet.values(column);
    const Column* next = sheet.nextColumns[column].get();
    const auto moveAt = [&](std::size_t row) {
      const double following = sheet.goesOn(row) ? x[row + 1] : NAN;
      const double move = std::abs((next != nullptr ? next->values[row] : following) - x[row]);
      return std::isfinite(move) ? move : 0;
    };
    double sum = 0;
    std::size_t moving = 0;
    for (std::size_t row = 0; row < x.size(); ++row) {
      sum += moveAt(row);
      moving += moveAt(row) > 0 ? 1 : 0;
    }
    // A setpoint or a mode jumps whenever it moves at all.
    if (4 * moving >= x.size()) {
      for (std::size_t row = 0; row < x.size(); ++row) {
        moves[row] += moveAt(row) / sum * static_cast<double>(moving);
      }
      ++counted;
    }
  }
  for (double& move : moves) {
    move /= std::max(counted, 1.0);
  }
  return moves;
}

double meanAt(const std::vector<double>& values, std::span<const RowIndex> rows) {
  double sum = 0;
  for (const RowIndex row : rows) {
    sum += values[row];
  }
  return sum / static_cast<double>(rows.size());
}

bool marksItsEpisodes(const Sheet& sheet) {
  return std::ranges::any_of(std::array{Role::Next, Role::Episode, Role::Step, Role::Time},
                             [&](Role role) { return sheet.has(role); }) ||
         sheet.source.episodeLength > 0;
}

/// Between one column and another a row later, in standard errors. With `ofSizes`, it is of their
/// distances from their means, which shows a tie that is not linear.
double tieBetween(const Sheet& sheet, std::span<const double> x, std::span<const double> y,
                  bool ofSizes) {
  std::array<std::vector<double>, 2> pairs;
  for (std::size_t row = 0; row < x.size() && pairs[0].size() < 5000; ++row) {
    if (sheet.goesOn(row) && !std::isnan(x[row] + y[row + 1])) {
      pairs[0].push_back(x[row]);
      pairs[1].push_back(y[row + 1]);
    }
  }
  const auto count = static_cast<double>(pairs[0].size());
  const auto centre = [&](std::vector<double>& values) {
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    std::ranges::for_each(values, [&](double& value) { value -= mean; });
  };
  centre(pairs[0]);
  if (ofSizes) {
    std::ranges::for_each(pairs[0], [](double& value) { value = std::abs(value); });
    centre(pairs[0]);
  }
  centre(pairs[1]);
  const auto dot = [&](std::size_t a, std::size_t b) {
    return std::inner_product(pairs[a].begin(), pairs[a].end(), pairs[b].begin(), 0.0);
  };
  return std::abs(dot(0, 1)) * std::sqrt(count / dot(0, 0) / dot(1, 1));
}

/// Shuffled rows would have their ends at random.
bool endsRegularly(const Sheet& sheet) {
  std::set<std::size_t> lengths;
  std::size_t episodes = 0;
  for (std::size_t first = 0, row = 0; row < sheet.rows(); ++row) {
    if (sheet.ends[row] >= RowEnd::Truncated) {
      lengths.insert(row - std::exchange(first, row + 1));
      ++episodes;
    }
  }
  return episodes >= 3 && lengths.size() == 1;
}

bool isContinuous(const std::vector<double>& values) {
  std::set<double> seen;
  for (std::size_t row = 0; row < values.size() && seen.size() < 30; ++row) {
    seen.insert(std::isnan(values[row]) ? 0 : values[row]);
  }
  return seen.size() == 30;
}

}  // namespace

void completeClosingRows(Sheet& sheet) {
  const std::vector<std::size_t> states = sheet.columnsOf(Role::State);
  const std::size_t action = sheet.columnsOf(Role::TakenAction).front();
  std::map<std::size_t, std::vector<RowIndex>> lacking;
  for (RowIndex row = 1; row < sheet.rows(); ++row) {
    if (sheet.goesOn(row) || !sheet.goesOn(row - 1) || !std::isnan(sheet.values(action)[row])) {
      continue;
    }
    std::vector<std::size_t> empty = states;
    std::erase_if(empty,
                  [&](std::size_t column) { return !std::isnan(sheet.values(column)[row]); });
    if (3 * empty.size() <= states.size()) {
      std::ranges::for_each(empty, [&](std::size_t column) { lacking[column].push_back(row); });
    }
  }
  for (const auto& [column, rows] : lacking) {
    std::vector<double> values = sheet.values(column);
    std::ranges::for_each(rows, [&](RowIndex row) { values[row] = values[row - 1]; });
    sheet.setValues(column, std::move(values));
    sheet.note(fmt::format(
        "{} is empty where an episode closes with no action, and keeps the value before: {}.",
        sheet.quoted(column), sheet.placesOf(rows)));
  }
}

void leaveOutResets(Sheet& sheet) {
  const bool hasNext = sheet.has(Role::Next);
  std::vector<RowIndex> lasts;
  std::vector<RowIndex> firsts;
  std::vector<RowIndex> others;
  for (RowIndex row = 0; row + 1 < sheet.rows(); ++row) {
    if (sheet.ends[row] >= RowEnd::Truncated) {
      if (hasNext ? !chainsOn(sheet, row) : sheet.rewards[row + 1] != 0) {
        return;
      }
      lasts.push_back(row);
      firsts.push_back(row + 1);
    } else if (sheet.goesOn(row) && (firsts.empty() || firsts.back() != row)) {
      others.push_back(row);
    }
  }
  if (lasts.size() < 3 || others.empty()) {
    return;
  }
  const std::vector<double> moves = movesOf(sheet);
  const double jump = (hasNext ? 1.5 : 4) * meanAt(moves, others);
  if (meanAt(moves, firsts) > std::max(jump, meanAt(moves, lasts)) &&
      std::ranges::all_of(firsts, [&](RowIndex row) { return sheet.rewards[row] == 0; })) {
    std::ranges::for_each(firsts, [&](RowIndex row) { sheet.isNoStep[row] = true; });
    sheet.note(fmt::format("The row after each end is a reset and no step, so it is left out: {}.",
                           sheet.placesOf(firsts)));
  } else if (hasNext && 4 * std::ranges::count_if(
                                lasts, [&](RowIndex row) { return moves[row] > 2 * jump; }) >=
                            3 * std::ssize(lasts)) {
    if (sheet.ends.back() == RowEnd::Truncated) {
      lasts.push_back(static_cast<RowIndex>(sheet.rows() - 1));
    }
    for (const RowIndex row : lasts) {
      sheet.isNoStep[row] = sheet.ends[row] != RowEnd::Terminal;
    }
    sheet.note(fmt::format(
        "Each episode's last next state is the following one's first, after a reset: {}. Those "
        "rows give a transition only if they are terminal.",
        sheet.placesOf(lasts)));
  }
}

void nameUnmarkedResets(Sheet& sheet) {
  if (marksItsEpisodes(sheet) || sheet.has(Role::Truncated)) {
    return;
  }
  const std::vector<double> moves = movesOf(sheet);
  std::vector<RowIndex> jumps;
  std::map<RowIndex, std::size_t> lengths;
  for (RowIndex first = 0, row = 0; row < moves.size(); ++row) {
    if (moves[row] > 5) {
      jumps.push_back(row + 1);
      ++lengths[row + 1 - first];
    }
    first = moves[row] > 5 || !sheet.goesOn(row) ? row + 1 : first;
  }
  if (jumps.empty()) {
    return;
  }
  const auto [length, count] =
      *std::ranges::max_element(lengths, {}, [](const auto& entry) { return entry.second; });
  sheet.note(fmt::format(
      "The state jumps as at a reset, with nothing to mark an end, at {}. {}",
      sheet.placesOf(jumps),
      count > 1 && 2 * count >= jumps.size()
          ? fmt::format("If episodes last {}, give that as the episode length.",
                        counted(length, "row"))
          : "If those are resets, give the episode length, or a column that marks them."));
}

void askIfRowsAreIndependent(Sheet& sheet) {
  std::vector<std::size_t> states = sheet.columnsOf(Role::State);
  states.resize(std::min<std::size_t>(states.size(), 32));
  if (marksItsEpisodes(sheet) || sheet.preview.fixedLayout || endsRegularly(sheet) ||
      std::ranges::count(sheet.ends, RowEnd::None) < 100 ||
      std::ranges::none_of(states, [&](std::size_t i) { return isContinuous(sheet.values(i)); })) {
    return;
  }
  std::vector<std::size_t> causes = sheet.columnsOf(Role::TakenAction);
  causes.insert(causes.end(), states.begin(), states.end());
  for (const std::size_t state : states) {
    for (const std::size_t cause : causes) {
      const auto isTied = [&](bool ofSizes) {
        return tieBetween(sheet, sheet.values(cause), sheet.values(state), ofSizes) > 4;
      };
      if (isTied(false) || isTied(true)) {
        return;
      }
    }
  }
  throw LogRefusal(
      {"These are independent rows, not trajectories: no row's state or action tells anything of "
       "the following row's state. If they were shuffled, the log needs its next states, or a "
       "column of times or steps.",
       {{"Each row is a whole episode", {{"ends", "1"}}},
        {"They are in order all the same", {{"episode-length", fmt::to_string(sheet.rows())}}}}});
}

void askIfLastRowsPay(Sheet& sheet) {
  if (sheet.source.unmarkedEnds != UnmarkedEnds::Auto || sheet.has(Role::Next)) {
    return;
  }
  double low = INFINITY;
  double high = -INFINITY;
  for (std::size_t row = 0; row < sheet.rows(); ++row) {
    if (sheet.ends[row] != RowEnd::Unmarked) {
      low = std::min(low, sheet.rewards[row]);
      high = std::max(high, sheet.rewards[row]);
    }
  }
  const std::vector<double>& actions = sheet.values(sheet.columnsOf(Role::TakenAction).front());
  std::vector<RowIndex> paying;
  for (RowIndex row = 0; row < sheet.rows(); ++row) {
    if (sheet.ends[row] == RowEnd::Unmarked && !std::isnan(actions[row]) &&
        std::max(low - sheet.rewards[row], sheet.rewards[row] - high) > high - low) {
      paying.push_back(row);
    }
  }
  if (paying.size() >= 3 && low <= high) {
    throw LogRefusal(
        {fmt::format("The last rows of {} pay unlike any other, such as {} at {}, and nothing says "
                     "how they ended. Unless those ends are terminal, these rewards are lost.",
                     counted(paying.size(), "episode"), sheet.rewards[paying[0]],
                     sheet.placesOf({paying.data(), 1})),
         {{"They ended at a goal or a crash", {{"unmarked-ends", "terminal"}}},
          {"The recording just stopped", {{"unmarked-ends", "truncated"}}}},
         "unmarked-ends"});
  }
}

}  // namespace pfqi
