#include "core/log/logged_actions.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

#include <boost/container_hash/hash.hpp>
#include <fmt/format.h>

#include "core/base/input_error.hpp"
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

/// Fractions that seldom come twice are a continuous control, however short the log.
bool looksContinuous(std::span<const Controls> actions, std::size_t rows) {
  const auto hasFraction = [](Controls controls) {
    return std::ranges::any_of(controls, [](double value) { return value != std::floor(value); });
  };
  return actions.size() > 32 && 2 * actions.size() > rows &&
         std::ranges::any_of(actions, hasFraction);
}

}  // namespace

void LoggedActions::add(std::string_view word) {
  auto found = words_.find(word);
  if (found == words_.end()) {
    if (words_.size() == maxActions) {
      throw InputError(
          fmt::format("the log passes the limit of {}.", counted(maxActions, "action")));
    }
    found = words_.emplace(word, words_.size()).first;
  }
  wordOfRow_.push_back(found->second);
}

void LoggedActions::repeatLast() {
  if (words_.empty()) {
    add(std::vector(numbers_.end() - std::ssize(controlNames_), numbers_.end()));
  } else {
    wordOfRow_.push_back(wordOfRow_.back());
  }
}

LoggedActions::Coded LoggedActions::code(std::span<const std::uint32_t> rows,
                                         std::string_view bins) && {
  const std::vector<int> levels = readActionBins(bins);
  if (!levels.empty() && !words_.empty()) {
    throw InputError("Its actions are words, which cannot be binned.");
  }
  if (levels.size() > controlNames_.size()) {
    throw InputError(fmt::format("An action has {}, but action-bins has {}.",
                                 counted(controlNames_.size(), "number"), levels.size()));
  }
  if (!levels.empty()) {
    binAll(levels);
  }
  Coded coded = words_.empty() ? codeNumbers(rows) : codeWords(rows);
  if (coded.set.size() < 2 && coded.obstacle.empty()) {
    throw InputError(fmt::format("Its only action is {}, so there is no choice to learn.",
                                 excerpt(coded.set.label(0))));
  }
  if (!levels.empty()) {
    coded.reading = fmt::format("Each action is the centre of a bin, in: {}.",
                                oneLine(listed(controlNames_, 8)));
  }
  return coded;
}

LoggedActions::Coded LoggedActions::codeWords(std::span<const std::uint32_t> rows) const {
  std::vector<std::size_t> counts(words_.size());
  for (const std::uint32_t row : rows) {
    ++counts[wordOfRow_[row]];
  }
  // Words that differ only in letter case are one action, under its most common spelling.
  std::map<std::string, std::vector<std::pair<std::string, Action>>> spellings;
  for (const auto& [word, index] : words_) {
    if (counts[index] > 0) {
      spellings[lowerCase(word)].emplace_back(word, index);
    }
  }
  std::vector<Action> actionOfWord(words_.size());
  std::vector<std::string> labels;
  std::string reading;
  for (const auto& [lower, words] : spellings) {
    for (const auto& [word, index] : words) {
      actionOfWord[index] = static_cast<Action>(labels.size());
    }
    labels.push_back(
        std::ranges::max(words, {}, [&](const auto& word) { return counts[word.second]; }).first);
    reading =
        words.size() > 1 ? "Actions that differ only in letter case are taken as one." : reading;
  }
  Coded coded{ActionSet::named(std::move(labels)), std::vector<Action>(rows.size()), reading};
  std::ranges::transform(rows, coded.byRow.begin(),
                         [&](std::uint32_t row) { return actionOfWord[wordOfRow_[row]]; });
  return coded;
}

LoggedActions::Coded LoggedActions::codeNumbers(std::span<const std::uint32_t> rows) const {
  const auto controlsOf = [&](std::uint32_t row) {
    return Controls(&numbers_[row * controlNames_.size()], controlNames_.size());
  };
  constexpr std::size_t mostCounted = 1'000'000;
  std::unordered_map<Controls, Action, SameControls, SameControls> positions;
  std::vector<Controls> actions;
  for (std::size_t i = 0; i < rows.size() && actions.size() < mostCounted; ++i) {
    if (positions.try_emplace(controlsOf(rows[i])).second) {
      actions.push_back(controlsOf(rows[i]));
    }
  }
  if (actions.size() > maxActions || looksContinuous(actions, rows.size())) {
    std::string obstacle = fmt::format(
        "It has {}{} in {}, and PFQI needs a few that recur, {} at most. Choose fewer levels, with "
        "Action bins (--action-bins): 3, say{}.",
        actions.size() == mostCounted ? "at least " : "",
        counted(actions.size(), "distinct action"), counted(rows.size(), "transition"),
        fmt::group_digits(maxActions),
        controlNames_.size() > 6 ? fmt::format(", is too many for {} continuous dimensions, but "
                                               "3,3,3 keeps only the first three",
                                               controlNames_.size())
                                 : "");
    return {ActionSet::named({"any"}), std::vector<Action>(rows.size()), {}, std::move(obstacle)};
  }
  std::ranges::sort(actions, std::ranges::lexicographical_compare);
  for (Action action = 0; action < std::ssize(actions); ++action) {
    positions[actions[action]] = action;
  }
  Coded coded{setOf(actions, controlNames_), std::vector<Action>(rows.size())};
  std::ranges::transform(rows, coded.byRow.begin(),
                         [&](std::uint32_t row) { return positions.at(controlsOf(row)); });
  return coded;
}

// One level says nothing, so it leaves a control out, as does a list that ends before it.
void LoggedActions::binAll(std::span<const int> levels) {
  const std::size_t stride = controlNames_.size();
  std::vector<std::size_t> kept;
  std::vector<std::string> names;
  for (std::size_t control = 0; control < (levels.size() == 1 ? stride : levels.size());
       ++control) {
    if (const int count = levels[control % levels.size()]; count > 1) {
      bin(control, count);
      kept.push_back(control);
      names.push_back(controlNames_[control]);
    }
  }
  if (kept.empty()) {
    throw InputError("One level for every dimension leaves no action to choose.");
  }
  const std::size_t size = numbers_.size() / stride * kept.size();
  for (std::size_t i = 0; i < size; ++i) {
    numbers_[i] = numbers_[i / kept.size() * stride + kept[i % kept.size()]];
  }
  numbers_.resize(size);
  controlNames_ = std::move(names);
}

// A control that has no more levels than that keeps its own.
void LoggedActions::bin(std::size_t control, int levels) {
  const std::size_t stride = controlNames_.size();
  std::set<double> own;
  double low = numbers_[control];
  double high = low;
  for (std::size_t i = control; i < numbers_.size(); i += stride) {
    low = std::min(low, numbers_[i]);
    high = std::max(high, numbers_[i]);
    if (std::ssize(own) <= levels) {
      own.insert(numbers_[i]);
    }
  }
  if (std::ssize(own) <= levels) {
    return;
  }
  // Centres are rounded to a thousandth of a bin or so, to make short labels.
  const double width = high / levels - low / levels;
  const double unit = std::pow(10.0, std::floor(std::log10(width)) - 3);
  std::vector<double> centres(levels);
  for (int level = 0; level < levels; ++level) {
    const double centre = std::round((low + (level + 0.5) * width) / unit) * unit;
    centres[level] = plainNumber<double>(fmt::format("{:.15g}", centre)).value_or(low);
  }
  for (std::size_t i = control; i < numbers_.size(); i += stride) {
    numbers_[i] =
        centres[std::clamp(static_cast<int>(numbers_[i] / width - low / width), 0, levels - 1)];
  }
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
