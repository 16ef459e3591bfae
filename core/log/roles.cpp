#include "core/log/roles.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"

namespace pfqi {
namespace {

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

std::size_t positionOf(const LogPreview& table, std::size_t column) {
  return column < table.positions.size() ? table.positions[column] : column;
}

/// A number, or the name of a vector, stands for all its entries.
std::vector<std::size_t> findColumns(const LogPreview& table, std::string_view name) {
  const auto number =
      name.starts_with('#') ? plainNumber<std::size_t>(name.substr(1)) : std::nullopt;
  for (const bool anyCase : {false, true}) {
    const auto fits = [&](const std::string& other) {
      return anyCase ? lowerCase(other) == lowerCase(name) : other == name;
    };
    std::vector<std::size_t> found;
    for (std::size_t column = 0; column < table.names.size(); ++column) {
      const bool isNamed = fits(table.names[column]) ||
                           (column < table.headings.size() && fits(table.headings[column]));
      const bool isFirst =
          found.empty() || positionOf(table, found[0]) == positionOf(table, column);
      if (number == positionOf(table, column) + 1 || (isNamed && isFirst)) {
        found.push_back(column);
      }
    }
    if (!found.empty()) {
      return found;
    }
  }
  throw InputError(fmt::format("It has no column {}. Its columns are {}.", excerpt(name),
                               oneLine(listed(table.names, 20))));
}

}  // namespace

std::string LogPreview::nameOf(std::size_t column) const {
  return names[column].empty() ? fmt::format("#{}", positionOf(*this, column) + 1) : names[column];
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

std::vector<std::size_t> chooseRoles(LogPreview& table, std::string_view choices) {
  const auto chosen = parseChoices(choices);
  for (const auto& [name, role] : chosen) {
    if (role != Role::State && role != Role::Next) {
      const auto kind = [](Role each) { return each == Role::Cost ? Role::Reward : each; };
      std::ranges::replace(table.roles, kind(role), Role::Ignore, kind);
    }
  }
  std::vector<std::size_t> columns;
  for (const auto& [name, role] : chosen) {
    for (const std::size_t column : findColumns(table, name)) {
      table.roles[column] = role;
      columns.push_back(column);
    }
  }
  return columns;
}

void requireRoleChoices(std::string_view choices) {
  parseChoices(choices);
}

std::string choiceText(const LogPreview& table, std::size_t column, Role role) {
  const std::string& name = table.names[column];
  const bool plain = !name.empty() && std::ranges::count(table.names, name) == 1 &&
                     name == trimmed(name) && name == oneLine(name) &&
                     name.find_first_of(",#") == std::string::npos;
  return fmt::format("{}={}", plain ? name : fmt::format("#{}", positionOf(table, column) + 1),
                     roleNames[static_cast<std::size_t>(role)]);
}

std::string choicesText(const LogPreview& table) {
  std::vector<std::string> choices(table.names.size());
  for (std::size_t column = 0; column < choices.size(); ++column) {
    choices[column] = choiceText(table, column, table.roles[column]);
  }
  return fmt::to_string(fmt::join(choices, ","));
}

}  // namespace pfqi
