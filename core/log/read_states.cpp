#include "core/log/read_states.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/log/column_names.hpp"
#include "core/table/read_table.hpp"

namespace pfqi {
namespace {

using Columns = std::vector<const Column*>;

/// "room", for "Room (°C)".
std::string withoutUnit(std::string_view name) {
  const std::size_t bracket = name.find_last_of("([");
  const bool unit = bracket != std::string_view::npos && bracket > 0 &&
                    !plainNumber<int>(plainName(name.substr(bracket)));
  return plainName(unit ? name.substr(0, bracket) : name);
}

/// By the strictest likeness that finds any. Null if there is none.
const Column* columnNamed(const Table& table, const std::string& name) {
  const std::array<bool (*)(const std::string&, const std::string&), 3> likenesses{
      [](const std::string& a, const std::string& b) { return a == b; },
      [](const std::string& a, const std::string& b) { return plainName(a) == plainName(b); },
      // With a unit on both, they would be different ones.
      [](const std::string& a, const std::string& b) {
        return withoutUnit(a) == plainName(b) || plainName(a) == withoutUnit(b);
      }};
  for (const auto alike : likenesses) {
    const auto matches = [&](const Column& column) { return alike(column.name, name); };
    const auto count = std::ranges::count_if(table.columns, matches);
    if (count > 1) {
      throw InputError(fmt::format("{} of its columns could be {}.", count, excerpt(name)));
    }
    if (count == 1) {
      return &*std::ranges::find_if(table.columns, matches);
    }
  }
  return nullptr;
}

/// Those whose names give only their place in the state, as s0 and s1 do.
Columns numberedStates(const Table& table) {
  std::multimap<int, const Column*> byNumber;
  for (const Column& column : table.columns) {
    const auto meaning = meaningOf(column.name);
    if (meaning && meaning->role == Role::State) {
      if (const auto number = meaning->key.empty() ? 0 : plainNumber<int>(meaning->key)) {
        byNumber.emplace(*number, &column);
      }
    }
  }
  Columns columns;
  for (const auto& [number, column] : byNumber) {
    columns.push_back(column);
  }
  return columns;
}

Columns stateColumns(const Table& table, std::span<const std::string> names) {
  Columns named;
  std::vector<std::string> lacking;
  for (const std::string& name : names) {
    const Column* column = columnNamed(table, name);
    if (column == nullptr || std::ranges::count(named, column) > 0) {
      lacking.push_back(excerpt(name));
    }
    named.push_back(column);
  }
  if (lacking.empty()) {
    return named;
  }
  if (Columns numbered = numberedStates(table);
      numbered.size() == names.size() && lacking.size() == names.size()) {
    return numbered;
  }
  std::vector<std::string> found(table.columns.size());
  std::ranges::transform(table.columns, found.begin(), &Column::name);
  throw InputError(fmt::format(
      "Its columns are [{}], but the policy takes {}: {}. None is named {}. Use the policy's "
      "names, or s0, s1 and so on for its order.",
      oneLine(listed(found, 20)), counted(names.size(), "value"), oneLine(listed(names, 20)),
      listed(lacking, 3)));
}

void requireNumbers(const Table& table, const Column& column) {
  if (!column.fault.empty()) {
    throw InputError(column.fault);
  }
  if (column.kind != Column::Kind::Numbers) {
    throw InputError(fmt::format("{} does not hold numbers.", excerpt(column.name)));
  }
  const auto hole =
      std::ranges::find_if(column.values, [](double value) { return std::isnan(value); });
  if (hole != column.values.end()) {
    throw InputError(fmt::format("{} has no value on {}.", excerpt(column.name),
                                 placeOf(table, hole - column.values.begin())));
  }
}

}  // namespace

std::vector<double> readStates(const std::string& path, std::span<const std::string> names) {
  JobControl control;
  const Table table = readTable({.files = {path}}, control);
  return whileReading(path, [&] {
    if (!table.hasHeader) {
      throw InputError("It has no header that names its columns.");
    }
    // Each row must get its answer.
    if (const std::size_t line = table.parts.back().cutLine; line > 0) {
      throw InputError(fmt::format("Line {}: the row is cut short.", line));
    }
    const Columns columns = stateColumns(table, names);
    std::vector<double> states(table.rows() * columns.size());
    for (std::size_t index = 0; index < columns.size(); ++index) {
      requireNumbers(table, *columns[index]);
      for (std::size_t row = 0; row < table.rows(); ++row) {
        states[row * columns.size() + index] = columns[index]->values[row];
      }
    }
    return states;
  });
}

}  // namespace pfqi
