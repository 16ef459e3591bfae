#include "core/log/logged_actions.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <set>
#include <unordered_map>

#include <boost/container_hash/hash.hpp>
#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/range.hpp"
#include "core/base/text.hpp"
#include "core/log/log.hpp"

namespace pfqi {
namespace {

using Controls = std::span<const double>;

struct SameControls {
  std::size_t operator()(Controls controls) const {
    return boost::hash_range(controls.begin(), controls.end());
  }
  bool operator()(Controls a, Controls b) const { return std::ranges::equal(a, b); }
};

/// Ascending and distinct.
ActionSet setOf(std::span<const Controls> actions, std::vector<std::string> controlNames) {
  std::vector<std::vector<double>> levels;
  double cells = 1;
  for (std::size_t control = 0; control < controlNames.size(); ++control) {
    std::set<double> values;
    for (const Controls controls : actions) {
      values.insert(controls[control] + 0.0);  // Turns -0 into 0.
    }
    cells *= static_cast<double>(levels.emplace_back(values.begin(), values.end()).size());
  }
  if (cells > largestGrid) {
    std::vector<std::string> labels;
    for (const Controls controls : actions) {
      labels.push_back(fmt::format("[{}]", fmt::join(controls, " ")));
    }
    return ActionSet::named(std::move(labels));
  }
  std::vector<int> taken;
  for (const Controls controls : actions) {
    std::ptrdiff_t cell = 0;
    for (std::size_t control = 0; control < levels.size(); ++control) {
      cell = cell * std::ssize(levels[control]) +
             (std::ranges::find(levels[control], controls[control]) - levels[control].begin());
    }
    taken.push_back(static_cast<int>(cell));
  }
  return ActionSet::partOfGrid(std::move(levels), std::move(controlNames), std::move(taken));
}

/// Very many positions, or fractions that seldom come twice, are a continuous control.
bool looksContinuous(std::span<const Controls> actions, std::size_t rows, std::size_t lone) {
  for (std::size_t control = 0; control < actions.front().size(); ++control) {
    std::set<double> values;
    bool hasFraction = false;
    for (const Controls controls : actions) {
      values.insert(controls[control]);
      hasFraction |= controls[control] != std::floor(controls[control]);
    }
    if (values.size() > 64 ||
        (hasFraction && (lone > 16 || (actions.size() > 32 && 2 * actions.size() > rows)))) {
      return true;
    }
  }
  return false;
}

/// One number of the action.
struct Control {
  std::string name;
  std::span<const double> values;
  std::vector<double> levels;  // If not empty, each value is rounded to the nearest.

  [[nodiscard]] double at(RowIndex row) const {
    const double value = values[row];
    if (levels.empty()) {
      return value;
    }
    const auto above = std::lower_bound(levels.begin() + 1, levels.end() - 1, value);
    return value - *(above - 1) < *above - value ? *(above - 1) : *above;
  }
};

/// From the least value to the greatest, so that a valve can shut. None if it has no more than
/// that.
std::vector<double> evenLevels(const Control& control, std::span<const RowIndex> rows, int count) {
  std::set<double> own;
  double low = control.values[rows.front()];
  double high = low;
  for (const RowIndex row : rows) {
    low = std::min(low, control.values[row]);
    high = std::max(high, control.values[row]);
    if (std::ssize(own) <= count) {
      own.insert(control.values[row]);
    }
  }
  if (std::ssize(own) <= count) {
    return {};
  }
  return evenlySpaced({low, high}, count);
}

void requireAtMost(std::size_t given, std::size_t controls, const std::string& setting) {
  if (given > controls) {
    throw LogRefusal({fmt::format("An action has {}, but levels are given for {}.",
                                  counted(controls, "number"), given),
                      {},
                      setting});
  }
}

/// One list or count serves every control. Of more, a control past their end is left out, as is one
/// with a single level.
std::vector<Control> controlsOf(const Sheet& sheet, std::span<const RowIndex> rows) {
  const std::vector<std::size_t> columns = sheet.columnsOf(Role::TakenAction);
  const std::vector<std::vector<double>> lists = readActionLevels(sheet.source.actionLevels);
  const std::vector<int> bins = readActionBins(lists.empty() ? sheet.source.actionBins : "none");
  const std::size_t given = lists.size() + bins.size();
  requireAtMost(given, columns.size(), lists.empty() ? "action-bins" : "action-levels");
  std::vector<Control> controls;
  for (std::size_t i = 0; i < (given > 1 ? given : columns.size()); ++i) {
    Control control{sheet.preview.nameOf(columns[i]), sheet.values(columns[i])};
    if (!lists.empty()) {
      control.levels = lists[i % given];
    } else if (!bins.empty() && bins[i % given] == 1) {
      continue;
    } else if (!bins.empty()) {
      control.levels = evenLevels(control, rows, bins[i % given]);
    }
    controls.push_back(std::move(control));
  }
  if (controls.empty()) {
    throw LogRefusal(
        {"One level for every dimension leaves no action to choose.", {}, "action-bins"});
  }
  return controls;
}

Obstacle tooMany(const std::string& count, std::size_t rows, std::size_t controls) {
  Obstacle obstacle{fmt::format("It has {} in {}, and PFQI needs a few that recur. Round them to a "
                                "few levels.",
                                count, counted(rows, "transition")),
                    {},
                    "action-bins"};
  for (const int levels : {3, 5}) {
    if (std::pow(levels, controls) <= maxActions) {
      obstacle.answers.push_back(
          {fmt::format("Use {} levels", levels),
           {{"action-bins", fmt::to_string(levels)}, {"action-levels", "none"}}});
    }
  }
  if (obstacle.answers.empty()) {
    obstacle.message += fmt::format(" Even 3 are too many for {} continuous dimensions.", controls);
    obstacle.answers.push_back({"Use 3 levels of the first three", {{"action-bins", "3,3,3"}}});
  }
  return obstacle;
}

CodedActions codeNumbers(Sheet& sheet, std::span<const RowIndex> rows) {
  const std::vector<Control> controls = controlsOf(sheet, rows);
  std::vector<double> numbers;
  numbers.reserve(rows.size() * controls.size());
  for (const RowIndex row : rows) {
    for (const Control& control : controls) {
      numbers.push_back(control.at(row));
    }
  }
  const auto controlsAt = [&](std::size_t i) {
    return Controls(&numbers[i * controls.size()], controls.size());
  };
  constexpr std::size_t mostCounted = 100'000;
  std::unordered_map<Controls, Action, SameControls, SameControls> positions;
  std::vector<Controls> actions;
  for (std::size_t i = 0; i < rows.size() && actions.size() < mostCounted; ++i) {
    if (positions[controlsAt(i)]++ == 0) {
      actions.push_back(controlsAt(i));
    }
  }
  // Of several controls, a few levels each make many combinations that are rare.
  const auto isLone = [](const auto& entry) { return entry.second == 1; };
  const std::size_t lone = controls.size() > 1 ? 0 : std::ranges::count_if(positions, isLone);
  const bool areChosen = sheet.source.actionBins != "none" || sheet.source.actionLevels != "none";
  if (actions.size() > maxActions || (!areChosen && looksContinuous(actions, rows.size(), lone))) {
    return {ActionSet::named({"any"}), std::vector<Action>(rows.size()),
            tooMany((actions.size() == mostCounted ? "at least " : "") +
                        counted(actions.size(), "distinct action"),
                    rows.size(), controls.size())};
  }
  std::ranges::sort(actions, std::ranges::lexicographical_compare);
  for (Action action = 0; action < std::ssize(actions); ++action) {
    positions[actions[action]] = action;
  }
  std::vector<std::string> names;
  std::vector<std::string> rounded;
  for (const Control& control : controls) {
    names.push_back(control.name);
    if (!control.levels.empty()) {
      rounded.push_back(control.name);
    }
  }
  if (!rounded.empty()) {
    sheet.note(fmt::format("Each action is rounded to the nearest level, in: {}.",
                           oneLine(listed(rounded, 8))));
  }
  CodedActions coded{setOf(actions, std::move(names)), std::vector<Action>(rows.size())};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    coded.byRow[i] = positions.at(controlsAt(i));
  }
  return coded;
}

std::string wordAt(const Sheet& sheet, std::span<const std::size_t> columns, RowIndex row) {
  std::string word;
  for (const std::size_t index : columns) {
    const Column& column = *sheet.columns[index];
    const double value = column.values[row];
    word += word.empty() ? "" : " ";
    word += column.words.empty() ? fmt::to_string(value)
                                 : column.words[static_cast<std::size_t>(value)];
  }
  return word;
}

CodedActions codeWords(Sheet& sheet, std::span<const RowIndex> rows) {
  if (sheet.source.actionBins != "none" || sheet.source.actionLevels != "none") {
    throw LogRefusal(
        {"Its actions are words, which cannot be binned.",
         {{"Take them as they are", {{"action-bins", "none"}, {"action-levels", "none"}}}},
         "action-bins"});
  }
  struct Spelling {
    std::size_t index;
    std::size_t count = 0;
  };
  const std::vector<std::size_t> columns = sheet.columnsOf(Role::TakenAction);
  std::map<std::string, Spelling> words;
  std::vector<Action> byRow;
  byRow.reserve(rows.size());
  for (const RowIndex row : rows) {
    Spelling& spelling =
        words.try_emplace(wordAt(sheet, columns, row), Spelling{words.size()}).first->second;
    ++spelling.count;
    byRow.push_back(static_cast<Action>(spelling.index));
    if (words.size() > maxActions) {
      throw LogRefusal({fmt::format("It passes the limit of {}.", counted(maxActions, "action"))});
    }
  }
  // Words that differ only in letter case are one action, under its most common spelling.
  std::map<std::string, std::vector<std::pair<std::string, Spelling>>> alike;
  for (const auto& word : words) {
    alike[lowerCase(word.first)].emplace_back(word);
  }
  std::vector<Action> actionOfWord(words.size());
  std::vector<std::string> labels;
  for (const auto& [lower, spellings] : alike) {
    for (const auto& [word, spelling] : spellings) {
      actionOfWord[spelling.index] = static_cast<Action>(labels.size());
    }
    labels.push_back(
        std::ranges::max(spellings, {}, [](const auto& word) { return word.second.count; }).first);
  }
  if (alike.size() < words.size()) {
    sheet.note("Actions that differ only in letter case are taken as one.");
  }
  for (Action& action : byRow) {
    action = actionOfWord[action];
  }
  return {ActionSet::named(std::move(labels)), std::move(byRow)};
}

}  // namespace

CodedActions codeActions(Sheet& sheet, std::span<const RowIndex> rows) {
  const bool areWords = std::ranges::any_of(
      sheet.columnsOf(Role::TakenAction),
      [&](std::size_t column) { return !sheet.columns[column]->words.empty(); });
  CodedActions coded = areWords ? codeWords(sheet, rows) : codeNumbers(sheet, rows);
  if (coded.set.size() < 2 && !coded.obstacle) {
    coded.obstacle = {fmt::format("Its only action is {}, so there is no choice to learn.",
                                  excerpt(coded.set.label(0)))};
  }
  return coded;
}

std::vector<int> readActionBins(std::string_view text) {
  std::vector<int> levels;
  for (const std::string_view word : words(text == "none" ? "" : text, ", ")) {
    levels.push_back(plainNumber<int>(word).value_or(0));
    if (levels.back() < 1 || levels.back() > static_cast<int>(maxActions)) {
      throw InputError(
          "Must be none, a number of levels from 1 to 1024, or one for each dimension.");
    }
  }
  return levels;
}

std::vector<std::vector<double>> readActionLevels(std::string_view text) {
  std::vector<std::vector<double>> all;
  for (const std::string_view list : words(text == "none" ? "" : text, ";")) {
    std::set<double> levels;
    for (const std::string_view word : words(list, ", ")) {
      const std::optional<double> level = plainNumber<double>(word);
      if (!level || !std::isfinite(*level)) {
        levels.clear();
        break;
      }
      levels.insert(*level + 0.0);
    }
    if (levels.size() < 2 || levels.size() > maxActions) {
      throw InputError(
          "Must be none, or from 2 to 1024 numbers such as 0,50,100, with a semicolon before those "
          "of each further control.");
    }
    all.emplace_back(levels.begin(), levels.end());
  }
  return all;
}

std::vector<Action> matchActions(const ActionSet& logged, const ActionSet& actions,
                                 std::string_view task) {
  std::map<std::string, Action> byLabel;
  std::map<std::string, Action> byNumber;
  std::vector<std::string> labels;
  for (Action action = 0; action < actions.size(); ++action) {
    byLabel[lowerCase(labels.emplace_back(actions.fullLabel(action)))] = action;
    byNumber[fmt::to_string(action)] = action;
  }
  std::vector<std::vector<Action>> readings;
  for (const auto* known : {&byLabel, &byNumber}) {
    std::vector<Action> matched;
    for (Action action = 0; action < logged.size(); ++action) {
      if (const auto found = known->find(lowerCase(logged.fullLabel(action)));
          found != known->end()) {
        matched.push_back(found->second);
      }
    }
    if (std::ssize(matched) == logged.size()) {
      readings.push_back(std::move(matched));
    }
  }
  if (readings.empty()) {
    throw InputError(fmt::format("Its actions are not {}'s, which are {}, or their numbers from 0.",
                                 task, listed(labels, 9)));
  }
  if (readings.front() != readings.back()) {
    throw InputError(
        fmt::format("Its actions could be some of {}'s, which are {}, or their numbers from 0. "
                    "Use a log that has them all, or no simulator.",
                    task, listed(labels, 9)));
  }
  return readings.front();
}

}  // namespace pfqi
