#include "core/log/assign_roles.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/formula/formula.hpp"
#include "core/log/column_names.hpp"

namespace pfqi {
namespace {

using Meanings = std::vector<std::optional<NameMeaning>>;

std::span<const double> startOf(const Column& column) {
  return std::span(column.values).first(std::min<std::size_t>(column.values.size(), 100));
}

/// Strictly, but for a return to the start now and then. A clock may also stand still.
bool isMonotonic(const Column& column, bool isClock) {
  const std::span<const double> values = startOf(column);
  std::size_t rises = 0;
  std::size_t falls = 0;
  bool restarts = true;  // Every fall is a return to the first value.
  for (std::size_t row = 1; row < values.size(); ++row) {
    rises += values[row] > values[row - 1] ? 1 : 0;
    falls += values[row] < values[row - 1] ? 1 : 0;
    restarts = restarts && (values[row] > values[row - 1] || values[row] == values[0]);
  }
  return (restarts && rises > 0) || falls + 1 == values.size() ||
         (isClock && (rises == 0) != (falls == 0));
}

bool varies(const Column& column) {
  const auto first = std::ranges::find_if(column.values, [](double x) { return !std::isnan(x); });
  return column.kind == Column::Kind::Numbers &&
         std::any_of(first, column.values.end(),
                     [&](double x) { return x < *first || x > *first; });
}

std::optional<NameMeaning> meaningOfColumn(const Column& column, bool isDerived) {
  // The entries of a vector go together.
  auto meaning = meaningOf(column.heading.empty() ? column.name : column.heading);
  if (isDerived) {
    const bool isPlain = meaning && meaning->rank == 0 && meaning->role >= Role::TakenAction;
    return isPlain ? meaning : std::nullopt;
  }
  if (column.kind == Column::Kind::Times) {
    return NameMeaning{Role::Time, meaning && meaning->role == Role::Time ? -2 : -1};
  }
  if (meaning && meaning->role == Role::Time && column.kind == Column::Kind::Words) {
    return NameMeaning{Role::Ignore};
  }
  if (meaning && meaning->ifMonotonic && !isMonotonic(column, meaning->role == Role::Time)) {
    return std::nullopt;
  }
  return meaning;
}

bool means(const std::optional<NameMeaning>& meaning, Role role) {
  return meaning && meaning->role == role;
}

/// Forgets what a name means where the other columns speak against it.
void doubtNames(Sheet& sheet, Meanings& meanings) {
  const auto anyMeans = [&](Role role) {
    return std::ranges::any_of(meanings, [&](const auto& each) { return means(each, role); });
  };
  bool stateVaries = false;
  bool otherVaries = false;
  for (std::size_t column = 0; column < sheet.firstDerived; ++column) {
    stateVaries |= means(meanings[column], Role::State) && varies(*sheet.columns[column]);
    otherVaries |= !meanings[column] && varies(*sheet.columns[column]);
  }
  for (std::size_t column = 0; column < sheet.firstDerived; ++column) {
    if (means(meanings[column], Role::State) && !stateVaries && otherVaries) {
      meanings[column] = NameMeaning{Role::Ignore};
      sheet.note(fmt::format("{} holds no number that changes, so it does not stand for the state.",
                             sheet.quoted(column)));
    }
  }
  for (std::size_t column = 0; column < sheet.firstDerived && !anyMeans(Role::State); ++column) {
    const std::string plain = plainName(sheet.preview.names[column]);
    if (means(meanings[column], Role::Next) && (plain + ' ').starts_with("sp ")) {
      meanings[column].reset();  // A setpoint, since there is no "s" that it could follow.
    } else if (plain == "r" && anyMeans(Role::Cost)) {
      meanings[column].reset();
      sheet.note(fmt::format("There is a cost, so {} is not taken for the reward by its name.",
                             sheet.quoted(column)));
    }
  }
}

/// Empty for a column that is not spoken for.
std::vector<std::optional<Role>> rolesByName(Sheet& sheet) {
  Meanings meanings;
  for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
    meanings.push_back(meaningOfColumn(*sheet.columns[column], column >= sheet.firstDerived));
  }
  doubtNames(sheet, meanings);
  std::map<Role, int> bestRanks;
  for (const auto& meaning : meanings) {
    if (meaning) {
      int& best = bestRanks.try_emplace(meaning->role, meaning->rank).first->second;
      best = std::min(best, meaning->rank);
    }
  }
  std::vector<std::optional<Role>> roles(meanings.size());
  for (std::size_t column = 0; column < roles.size(); ++column) {
    const auto& meaning = meanings[column];
    // Beside "action" and "reward", "a" and "r" are just names.
    const bool justALetter = plainName(sheet.preview.names[column]).append(" ").find(' ') == 1;
    if (meaning && meaning->rank == bestRanks[meaning->role]) {
      roles[column] = meaning->role;
    } else if (meaning && !(justALetter && meaning->role < Role::Step)) {
      roles[column] = Role::Ignore;
    }
  }
  return roles;
}

/// What a value of the state and its next value have in common.
std::string keyOf(const std::string& name) {
  const auto meaning = meaningOf(name);
  return means(meaning, Role::State) || means(meaning, Role::Next) ? meaning->key : plainName(name);
}

/// Of several clocks one is enough, unless they are a date and a time of day.
void keepOneClock(Sheet& sheet) {
  const std::vector<std::size_t> clocks = sheet.columnsOf(Role::Time);
  const auto isTimeOfDay = [&](std::size_t column) {
    return std::ranges::none_of(sheet.values(column), [](double x) { return x >= 86'400; });
  };
  const auto isDate = [&](std::size_t column) {
    return std::ranges::none_of(startOf(*sheet.columns[column]),
                                [](double x) { return std::fmod(x, 900) > 0; });
  };
  const bool isPair = clocks.size() > 1 && isTimeOfDay(clocks[0]) != isTimeOfDay(clocks[1]) &&
                      sheet.columns[clocks[0]]->kind == Column::Kind::Times &&
                      isDate(clocks[isTimeOfDay(clocks[0]) ? 1 : 0]);
  for (std::size_t i = isPair ? 2 : 1; i < clocks.size(); ++i) {
    sheet.preview.roles[clocks[i]] = Role::Ignore;
  }
}

void guessRoles(Sheet& sheet) {
  LogPreview& preview = sheet.preview;
  const std::vector<std::optional<Role>> named = rolesByName(sheet);
  std::vector<std::string> nextKeys;
  for (std::size_t column = 0; column < named.size(); ++column) {
    if (named[column] == Role::Next) {
      nextKeys.push_back(keyOf(preview.names[column]));
    }
  }
  const bool byDefault = std::ranges::count(named, std::optional(Role::State)) == 0;
  for (std::size_t column = 0; column < named.size(); ++column) {
    const bool hasNext = std::ranges::count(nextKeys, plainName(preview.names[column])) > 0;
    const bool isNumbers = sheet.columns[column]->kind == Column::Kind::Numbers;
    const bool isMeant = hasNext || column >= sheet.firstDerived;
    const bool isState = isMeant || (byDefault && isNumbers);
    preview.roles[column] = named[column].value_or(isState ? Role::State : Role::Ignore);
    sheet.guessed[column] = !named[column] && !isMeant;
  }
  if (sheet.has(Role::Reward)) {
    std::ranges::replace(preview.roles, Role::Cost, Role::Ignore);
  }
  keepOneClock(sheet);
  preview.statesByDefault = byDefault && sheet.source.columns.find("=state") == std::string::npos;
}

void takeRolesOfLayout(Sheet& sheet) {
  for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
    const auto* role = std::ranges::find(roleNames, sheet.columns[column]->role);
    const Role otherwise = column >= sheet.firstDerived ? Role::State : Role::Ignore;
    sheet.preview.roles[column] =
        role == roleNames.end() ? otherwise : static_cast<Role>(role - roleNames.begin());
  }
}

Obstacle::Answer ignoring(const Sheet& sheet, std::size_t column) {
  return {"Ignore " + sheet.quoted(column), {sheet.choice(column, Role::Ignore)}};
}

void requireFlags(const Sheet& sheet, std::size_t index) {
  const Column& column = *sheet.columns[index];
  if (column.kind == Column::Kind::Words) {
    Obstacle obstacle{fmt::format("{} holds the words {}. Which of them ends an episode?",
                                  sheet.quoted(index), oneLine(listed(column.words, 6))),
                      {},
                      "ends"};
    for (const std::string& word : column.words) {
      if (sheet.preview.roles[index] == Role::Terminated && obstacle.answers.size() < 6) {
        obstacle.answers.push_back(
            {excerpt(word) + " is the end",
             {{"ends", fmt::format("{} == \"{}\"", formulaName(column.name), word)}}});
      }
    }
    obstacle.answers.push_back(ignoring(sheet, index));
    throw LogRefusal(obstacle);
  }
  const auto odd = std::ranges::find_if(
      column.values, [](double value) { return value != 0 && value != 1 && !std::isnan(value); });
  if (odd != column.values.end()) {
    const auto row = static_cast<RowIndex>(odd - column.values.begin());
    throw LogRefusal({fmt::format("{} is {} at {}, which is not 0, 1, true or false.",
                                  sheet.quoted(index), *odd, sheet.placesOf({&row, 1})),
                      {ignoring(sheet, index)},
                      "columns"});
  }
}

void requireUsable(const Sheet& sheet, std::size_t index) {
  const Column& column = *sheet.columns[index];
  const Role role = sheet.preview.roles[index];
  if (!column.fault.empty()) {
    Obstacle obstacle{column.fault, {ignoring(sheet, index)}};
    if (column.kind == Column::Kind::Times && sheet.source.dateOrder == DateOrder::Auto) {
      obstacle.answers.insert(obstacle.answers.begin(),
                              {{"The day comes first", {{"date-order", "day-first"}}},
                               {"The month comes first", {{"date-order", "month-first"}}}});
    }
    throw LogRefusal(obstacle);
  }
  if (role == Role::Terminated || role == Role::Truncated) {
    requireFlags(sheet, index);
  } else if (column.kind == Column::Kind::Words && role != Role::TakenAction &&
             role != Role::Episode) {
    throw LogRefusal({fmt::format("{} holds words, such as {}, and its role needs numbers. A "
                                  "derived column can compare it with a word.",
                                  sheet.quoted(index), excerpt(column.words.at(0))),
                      {ignoring(sheet, index)},
                      "columns"});
  }
}

}  // namespace

void assignRoles(Sheet& sheet) {
  LogPreview& preview = sheet.preview;
  for (const auto& column : sheet.columns) {
    preview.names.push_back(column->name);
    preview.positions.push_back(column->position);
    preview.headings.push_back(column->heading);
    preview.fixedLayout |= !column->role.empty();
  }
  preview.roles.assign(sheet.columns.size(), Role::Ignore);
  sheet.guessed.assign(sheet.columns.size(), false);
  preview.fixedLayout ? takeRolesOfLayout(sheet) : guessRoles(sheet);

  const std::vector<std::size_t> states = sheet.columnsOf(Role::State);
  try {
    for (const std::size_t column : chooseRoles(preview, sheet.source.columns)) {
      sheet.guessed[column] = false;
    }
  } catch (const InputError& error) {
    throw LogRefusal({error.what(), {}, "columns"});
  }
  // A value that is ignored takes its next value with it.
  for (const std::size_t state : states) {
    for (const std::size_t next : sheet.columnsOf(Role::Next)) {
      if (preview.roles[state] == Role::Ignore &&
          keyOf(preview.names[state]) == keyOf(preview.names[next])) {
        preview.roles[next] = Role::Ignore;
      }
    }
  }
}

void requireUsableColumns(const Sheet& sheet) {
  if (sheet.has(Role::Cost) && sheet.has(Role::Reward)) {
    throw LogRefusal({"It has both a reward and a cost. Ignore one of them.", {}, "columns"});
  }
  for (const Role role :
       {Role::Reward, Role::Cost, Role::Terminated, Role::Truncated, Role::Step}) {
    if (const auto columns = sheet.columnsOf(role); columns.size() > 1) {
      throw LogRefusal(
          {fmt::format("Only one column can have the role {}, but these do: {}. Ignore the others.",
                       roleNames[static_cast<std::size_t>(role)], sheet.namesOf(columns)),
           {},
           "columns"});
    }
  }
  for (std::size_t column = 0; column < sheet.firstDerived; ++column) {
    if (sheet.preview.roles[column] != Role::Ignore) {
      requireUsable(sheet, column);
    }
  }
}

void requireRoles(const Sheet& sheet) {
  std::vector<std::string_view> missing;
  for (const Role role : {Role::State, Role::TakenAction}) {
    if (!sheet.has(role)) {
      missing.push_back(roleNames[static_cast<std::size_t>(role)]);
    }
  }
  const bool lacksOthers = !missing.empty();
  if (sheet.rewards.empty()) {
    missing.emplace_back("reward");
  }
  if (missing.empty()) {
    return;
  }
  std::vector<std::size_t> all(sheet.columns.size());
  std::iota(all.begin(), all.end(), 0);
  throw LogRefusal(
      {fmt::format("It has no {} column. {} {}", fmt::join(missing, " column, and no "),
                   sheet.table.hasHeader ? fmt::format("Its columns are {}.", sheet.namesOf(all))
                                         : "It has no header that names them.",
                   lacksOthers ? "Choose each column's role. The reward can also be a formula."
                               : "Give the reward as a formula, or give a column that role."),
       {},
       lacksOthers ? "columns" : "reward"});
}

void pairNextColumns(Sheet& sheet) {
  sheet.nextColumns.assign(sheet.columns.size(), nullptr);
  const std::vector<std::size_t> nexts = sheet.columnsOf(Role::Next);
  std::vector<std::size_t> states = sheet.columnsOf(Role::State);
  if (nexts.empty()) {
    return;
  }
  if (states.size() != nexts.size()) {  // Then the derived ones are worked out from the others.
    std::erase_if(states, [&](std::size_t column) { return column >= sheet.firstDerived; });
  }
  if (states.size() != nexts.size()) {
    throw LogRefusal({fmt::format("Its state has {} ({}), but its next state has {} ({}).",
                                  counted(states.size(), "value"), sheet.namesOf(states),
                                  nexts.size(), sheet.namesOf(nexts)),
                      {},
                      "columns"});
  }
  std::multimap<std::string, std::size_t> byKey;
  for (const std::size_t column : nexts) {
    byKey.emplace(keyOf(sheet.preview.names[column]), column);
  }
  const bool byName = std::ranges::all_of(states, [&](std::size_t state) {
    return byKey.count(keyOf(sheet.preview.names[state])) == 1;
  });
  for (std::size_t i = 0; i < states.size(); ++i) {
    sheet.nextColumns[states[i]] =
        sheet
            .columns[byName ? byKey.find(keyOf(sheet.preview.names[states[i]]))->second : nexts[i]];
  }
}

}  // namespace pfqi
