#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pfqi {

enum class Role {
  Ignore,
  State,
  Next,
  TakenAction,
  Reward,
  Cost,
  Terminated,
  Truncated,
  Episode,
  Step,
  Time
};

inline constexpr std::array<std::string_view, 11> roleNames{
    "ignore",     "state",     "next",    "action", "reward", "cost",
    "terminated", "truncated", "episode", "step",   "time"};

/// The start of a log as a table, with what each column is taken for.
struct LogPreview {
  std::vector<std::string> names;  ///< Empty where a column has none.
  std::vector<std::vector<std::string>> rows;
  std::vector<Role> roles;
  bool statesByDefault = false;  ///< No column is named as a state, so the other numbers are.
  bool fixedLayout = false;      ///< The file's layout tells the roles.
  /// For each column, where it stands in the file, from 0, and its name there. The entries of a
  /// vector share both.
  std::vector<std::size_t> positions;
  std::vector<std::string> headings;

  /// The name, or "#3" for the third column if it has none.
  [[nodiscard]] std::string nameOf(std::size_t column) const;
  [[nodiscard]] std::vector<std::size_t> columnsOf(Role role) const;
};

/// Applies choices such as "temperature=state,#3=ignore", and returns the columns that they name.
/// Throws InputError.
std::vector<std::size_t> chooseRoles(LogPreview& table, std::string_view choices);
/// Throws InputError unless the text has the form of choices.
void requireRoleChoices(std::string_view choices);
/// "valve=action"
std::string choiceText(const LogPreview& table, std::size_t column, Role role);
/// The choices that give every column the role that it has.
std::string choicesText(const LogPreview& table);

}  // namespace pfqi
