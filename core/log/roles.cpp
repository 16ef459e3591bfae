#include "core/log/roles.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/csv/number.hpp"
#include "core/log/column_names.hpp"

namespace pfqi {
namespace {

std::string_view cellOf(const std::vector<std::string>& row, std::size_t column) {
  return column < row.size() ? std::string_view(row[column]) : std::string_view();
}

/// If any cell is a number the column is meant as numbers, and its reader points out the others.
bool holdsNumbers(const LogPreview& table, std::size_t column) {
  return std::ranges::any_of(table.rows, [&](const auto& row) {
    const std::string_view cell = cellOf(row, column);
    return cell.starts_with('[') || readNumber(cell, DecimalMark::Point) || readFlag(cell);
  });
}

/// Strictly, but for a return to the start now and then.
bool isMonotonic(const LogPreview& table, std::size_t column) {
  std::size_t rises = 0;
  std::size_t falls = 0;
  const auto at = [&](std::size_t row) {
    return readNumber(cellOf(table.rows[row], column), DecimalMark::Point).value_or(0);
  };
  bool restarts = true;  // Every fall is a return to the first value.
  for (std::size_t row = 1; row < table.rows.size(); ++row) {
    rises += at(row) > at(row - 1) ? 1 : 0;
    falls += at(row) < at(row - 1) ? 1 : 0;
    restarts = restarts && (at(row) > at(row - 1) || at(row) == at(0));
  }
  return (restarts && rises > 0) || falls + 1 == table.rows.size();
}

std::string keyOf(const std::string& name) {
  const auto meaning = meaningOf(name);
  return meaning && (meaning->role == Role::State || meaning->role == Role::Next) ? meaning->key
                                                                                  : plainName(name);
}

/// Empty for a column that is not spoken for.
std::vector<std::optional<Role>> rolesByName(const LogPreview& table) {
  std::vector<std::optional<NameMeaning>> meanings;
  std::map<Role, int> bestRanks;
  for (std::size_t column = 0; column < table.names.size(); ++column) {
    auto& meaning = meanings.emplace_back(meaningOf(table.names[column]));
    if (meaning && meaning->ifMonotonic && !isMonotonic(table, column)) {
      meaning.reset();
    } else if (meaning) {
      int& best = bestRanks.try_emplace(meaning->role, meaning->rank).first->second;
      best = std::min(best, meaning->rank);
    }
  }
  std::vector<std::optional<Role>> roles(meanings.size());
  for (std::size_t column = 0; column < roles.size(); ++column) {
    const auto& meaning = meanings[column];
    // Beside "action" and "reward", "a" and "r" are just names.
    const bool justALetter = plainName(table.names[column]).append(" ").find(' ') == 1;
    if (meaning && meaning->rank == bestRanks[meaning->role]) {
      roles[column] = meaning->role;
    } else if (meaning && !(justALetter && meaning->role != Role::Step)) {
      roles[column] = Role::Ignore;
    }
  }
  return roles;
}

std::vector<std::pair<std::string_view, Role>> parseChoices(std::string_view choices) {
  std::vector<std::pair<std::string_view, Role>> parsed;
  for (const std::string_view choice : words(choices, ",")) {
    const std::size_t sign = choice.rfind('=');
    const auto* role = std::ranges::find(roleNames, lowerCase(trimmed(choice.substr(sign + 1))));
    if (sign == std::string_view::npos || role == roleNames.end()) {
      throw InputError(fmt::format("Must be pairs such as speed=state,#3=ignore. The roles are {}.",
                                   fmt::join(roleNames, ", ")));
    }
    parsed.emplace_back(trimmed(choice.substr(0, sign)),
                        static_cast<Role>(role - roleNames.begin()));
  }
  return parsed;
}

std::size_t findColumn(const LogPreview& table, std::string_view name) {
  if (const auto number = plainNumber<std::size_t>(name.substr(name.empty() ? 0 : 1));
      name.starts_with('#') && number && *number >= 1 && *number <= table.names.size()) {
    return *number - 1;
  }
  auto found = std::ranges::find(table.names, name);
  found = found != table.names.end() ? found
                                     : std::ranges::find(table.names, lowerCase(name), lowerCase);
  if (found == table.names.end()) {
    throw InputError(fmt::format("It has no column {}. Its columns are {}.", excerpt(name),
                                 oneLine(listed(table.names, 20))));
  }
  return found - table.names.begin();
}

}  // namespace

std::string LogPreview::nameOf(std::size_t column) const {
  return names[column].empty() ? fmt::format("#{}", column + 1) : names[column];
}

std::vector<std::size_t> LogPreview::columnsOf(Role role) const {
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < roles.size(); ++column) {
    if (roles[column] == role) {
      columns.push_back(column);
    }
  }
  return columns;
}

void assignRoles(LogPreview& table, std::string_view choices) {
  const std::vector<std::optional<Role>> named = rolesByName(table);
  std::vector<std::string> nextKeys;
  for (std::size_t column = 0; column < named.size(); ++column) {
    if (named[column] == Role::Next) {
      nextKeys.push_back(keyOf(table.names[column]));
    }
  }
  const bool byDefault = std::ranges::count(named, std::optional(Role::State)) == 0;
  table.roles.clear();
  for (std::size_t column = 0; column < named.size(); ++column) {
    const bool hasNext = std::ranges::count(nextKeys, plainName(table.names[column])) > 0;
    const bool isState = hasNext || (byDefault && holdsNumbers(table, column));
    table.roles.push_back(named[column].value_or(isState ? Role::State : Role::Ignore));
  }
  if (!table.columnsOf(Role::Reward).empty()) {
    std::ranges::replace(table.roles, Role::Cost, Role::Ignore);
  }
  table.statesByDefault = byDefault && choices.find("=state") == std::string_view::npos;
  chooseRoles(table, choices);
}

void chooseRoles(LogPreview& table, std::string_view choices) {
  const auto chosen = parseChoices(choices);
  for (const auto& [name, role] : chosen) {
    if (role != Role::State && role != Role::Next && !table.fixedLayout) {
      const auto kind = [](Role each) { return each == Role::Cost ? Role::Reward : each; };
      std::ranges::replace(table.roles, kind(role), Role::Ignore, kind);
    }
  }
  for (const auto& [name, role] : chosen) {
    Role& current = table.roles[findColumn(table, name)];
    if (table.fixedLayout && role != current && !(current == Role::State && role == Role::Ignore)) {
      throw InputError("Its layout fixes the roles. Only a value of the state can be ignored.");
    }
    current = role;
  }
}

void requireRoleChoices(std::string_view choices) {
  parseChoices(choices);
}

std::string choicesText(const LogPreview& table) {
  std::vector<std::string> choices;
  for (std::size_t column = 0; column < table.names.size(); ++column) {
    const std::string& name = table.names[column];
    const bool plain = !name.empty() && std::ranges::count(table.names, name) == 1 &&
                       std::ranges::all_of(name, [](char letter) {
                         return letter > '#' && letter < 127 && letter != ',';
                       });
    choices.push_back(fmt::format("{}={}", plain ? name : fmt::format("#{}", column + 1),
                                  roleNames[static_cast<std::size_t>(table.roles[column])]));
  }
  return fmt::to_string(fmt::join(choices, ","));
}

std::vector<std::size_t> nextColumnsInOrder(const LogPreview& table) {
  std::vector<std::size_t> asWritten = table.columnsOf(Role::Next);
  std::multimap<std::string, std::size_t> byKey;
  for (const std::size_t column : asWritten) {
    byKey.emplace(keyOf(table.names[column]), column);
  }
  std::vector<std::size_t> matched;
  for (const std::size_t state : table.columnsOf(Role::State)) {
    const std::string key = keyOf(table.names[state]);
    if (byKey.count(key) != 1) {
      return asWritten;
    }
    matched.push_back(byKey.find(key)->second);
  }
  return matched;
}

}  // namespace pfqi
