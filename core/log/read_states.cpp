#include "core/log/read_states.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/log/column_names.hpp"
#include "core/log/log.hpp"
#include "core/log/number_columns.hpp"

namespace pfqi {
namespace {

std::vector<std::size_t> stateColumns(const LogPreview& table, std::span<const std::string> names) {
  std::vector<std::size_t> named;
  for (const std::string& name : names) {
    auto found = std::ranges::find(table.names, name);
    found = found != table.names.end() ? found
                                       : std::ranges::find(table.names, plainName(name), plainName);
    if (found == table.names.end()) {
      return table.columnsOf(Role::State);
    }
    named.push_back(found - table.names.begin());
  }
  return named;
}

/// Whether some value stands where the policy has another.
bool misplaced(std::span<const std::string> found, std::span<const std::string> names) {
  for (std::size_t value = 0; value < found.size(); ++value) {
    const std::string name = plainName(found[value]);
    if (name != plainName(names[value]) && std::ranges::count(names, name, plainName) > 0) {
      return true;
    }
  }
  return false;
}

}  // namespace

std::vector<double> readStates(const std::string& path, std::span<const std::string> names) {
  return whileReading(path, [&] {
    const CsvFile file(path);
    if (file.header().empty()) {
      throw InputError("It has no header that names its columns.");
    }
    LogPreview table = previewOf(file);
    assignRoles(table, {});
    NumberColumns columns(file, table, stateColumns(table, names));
    if (columns.names().size() != names.size() || misplaced(columns.names(), names)) {
      throw InputError(fmt::format("Its states are [{}], but the policy takes {}: {}.",
                                   oneLine(listed(columns.names(), 20)),
                                   counted(names.size(), "value"), oneLine(listed(names, 20))));
    }
    std::vector<double> states;
    ReadControl control;
    file.forEachRow(
        [&](const CsvRow& row) {
          if (states.size() == maxTransitions * names.size()) {
            throw InputError(
                fmt::format("the file passes the limit of {}.", counted(maxTransitions, "state")));
          }
          requireFit(row, table);
          std::ranges::copy(columns.read(row), std::back_inserter(states));
        },
        control);
    return states;
  });
}

}  // namespace pfqi
