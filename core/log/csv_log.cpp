#include "core/log/csv_log.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/csv/csv_text.hpp"
#include "core/log/log_builder.hpp"
#include "core/log/number_columns.hpp"

namespace pfqi {
namespace {

LogPreview withRoles(const CsvFile& file, const Inputs& inputs) {
  LogPreview table = previewOf(file);
  assignRoles(table, inputs.columns);
  return table;
}

std::string namesOf(const LogPreview& table, std::span<const std::size_t> columns) {
  std::vector<std::string> names;
  for (const std::size_t column : columns) {
    names.push_back(table.nameOf(column));
  }
  return oneLine(listed(names, 20));
}

void requireRoles(const CsvFile& file, const LogPreview& table) {
  for (const Role role : {Role::Reward, Role::TakenAction, Role::State}) {
    if (table.columnsOf(role).empty()) {
      const std::string_view name = roleNames[static_cast<std::size_t>(role)];
      throw InputError(
          fmt::format("It has no {} column. {} Give a column that role: on the command line, with "
                      "--columns \"NAME={}\".",
                      name,
                      file.header().empty()
                          ? "It has no header that names them."
                          : fmt::format("Its columns are {}.", oneLine(listed(table.names, 20))),
                      name));
    }
  }
  for (const Role role :
       {Role::Reward, Role::Terminated, Role::Truncated, Role::Episode, Role::Step}) {
    if (const auto columns = table.columnsOf(role); columns.size() > 1) {
      throw InputError(
          fmt::format("Only one column can have the role {}, but these do: {}. Ignore the others.",
                      roleNames[static_cast<std::size_t>(role)], namesOf(table, columns)));
    }
  }
}

bool marksNoValue(std::string_view cell) {
  const std::string text = lowerCase(cell);
  return text.empty() || text == "nan" || text == "na" || text == "n/a" || text == "#n/a" ||
         text == "null";
}

bool actionsAreWords(const LogPreview& table) {
  const std::vector<std::size_t> columns = table.columnsOf(Role::TakenAction);
  return std::ranges::any_of(table.rows, [&](const CsvFile::Cells& row) {
    return std::ranges::any_of(columns, [&](std::size_t column) {
      return column < row.size() && !isNumeric(row[column]) && !marksNoValue(row[column]);
    });
  });
}

/// Takes each row of a table apart by the columns' roles.
class RowReader {
 public:
  RowReader(const CsvFile& file, const LogPreview& table)
      : table_(table),
        wordColumns_(actionsAreWords(table) ? table.columnsOf(Role::TakenAction) : Columns()),
        state_(file, table, table.columnsOf(Role::State)),
        next_(file, table, nextColumnsInOrder(table)),
        controls_(file, table,
                  wordColumns_.empty() ? table.columnsOf(Role::TakenAction) : Columns()),
        reward_(file, table, table.columnsOf(Role::Reward)),
        step_(file, table, table.columnsOf(Role::Step)),
        terminated_(table.columnsOf(Role::Terminated)),
        truncated_(table.columnsOf(Role::Truncated)),
        episode_(table.columnsOf(Role::Episode)) {
    if (!next_.names().empty() && next_.names().size() != state_.names().size()) {
      throw InputError(fmt::format("Its state has {} ({}), but its next state has {} ({}).",
                                   counted(state_.names().size(), "value"),
                                   oneLine(listed(state_.names(), 8)), next_.names().size(),
                                   oneLine(listed(next_.names(), 8))));
    }
    if (reward_.names().size() != 1) {
      throw InputError("Its rewards are vectors, and PFQI needs one number.");
    }
  }

  [[nodiscard]] const std::vector<std::string>& stateNames() const { return state_.names(); }
  [[nodiscard]] const std::vector<std::string>& controlNames() const { return controls_.names(); }

  LogRow read(const CsvRow& row) {
    requireFit(row, table_);
    const std::span<const double> step = step_.read(row);
    return {state_.read(row),
            next_.read(row),
            controls_.read(row),
            wordOf(row),
            reward_.read(row).front(),
            flagOf(row, terminated_),
            flagOf(row, truncated_),
            episodeOf(row),
            step.empty() ? std::nullopt : std::optional(step.front())};
  }

 private:
  using Columns = std::vector<std::size_t>;

  [[noreturn]] void refuse(const CsvRow& row, std::size_t column, std::string_view wanted) const {
    throw InputError(fmt::format("{} is {}, which is not {}.", excerpt(table_.nameOf(column)),
                                 row[column].empty() ? "empty" : excerpt(row[column]), wanted));
  }

  std::string_view wordOf(const CsvRow& row) {
    word_.clear();
    for (const std::size_t column : wordColumns_) {
      if (marksNoValue(row[column])) {
        refuse(row, column, "an action");
      }
      word_.append(word_.empty() ? "" : " ").append(unguarded(row[column]));
    }
    return word_;
  }

  [[nodiscard]] bool flagOf(const CsvRow& row, const Columns& columns) const {
    const std::optional<bool> flag = columns.empty() ? false : readFlag(row[columns.front()]);
    if (!flag) {
      refuse(row, columns.front(), "0, 1, true or false");
    }
    return *flag;
  }

  std::optional<std::uint32_t> episodeOf(const CsvRow& row) {
    if (episode_.empty()) {
      return std::nullopt;
    }
    const std::string_view name = row[episode_.front()];
    if (name.empty()) {
      refuse(row, episode_.front(), "the name of an episode");
    }
    if (name != lastEpisodeName_) {
      lastEpisodeName_ = name;
      lastEpisode_ = episodes_.try_emplace(lastEpisodeName_, episodes_.size()).first->second;
    }
    return lastEpisode_;
  }

  const LogPreview& table_;
  Columns wordColumns_;
  NumberColumns state_;
  NumberColumns next_;
  NumberColumns controls_;
  NumberColumns reward_;
  NumberColumns step_;
  Columns terminated_;
  Columns truncated_;
  Columns episode_;

  std::string word_;
  std::unordered_map<std::string, std::uint32_t> episodes_;
  std::string lastEpisodeName_;
  std::uint32_t lastEpisode_ = 0;
};

void noteColumns(LogBuilder& builder, const CsvFile& file, const LogPreview& table) {
  if (!file.titleLines().empty()) {
    builder.note(
        fmt::format("Passed over as titles: line {}.", fmt::join(file.titleLines(), ", ")));
  }
  if (table.statesByDefault) {
    builder.note("No column is named as a state, so the other columns of numbers are the state.");
  }
  if (const auto ignored = table.columnsOf(Role::Ignore); !ignored.empty()) {
    builder.note(fmt::format("Columns that are not used: {}.", namesOf(table, ignored)));
  }
  if (table.columnsOf(Role::Terminated).empty()) {
    builder.note("No column marks terminal states, so every episode counts as truncated.");
  }
}

}  // namespace

LogPreview previewCsvLog(const Inputs& inputs) {
  return withRoles(CsvFile(inputs.logFile), inputs);
}

Log readCsvLog(const Inputs& inputs, ReadControl& control) {
  const CsvFile file(inputs.logFile);
  const LogPreview table = withRoles(file, inputs);
  requireRoles(file, table);
  RowReader reader(file, table);
  LogBuilder builder(reader.stateNames(), reader.controlNames(), file.estimateRows(control));
  noteColumns(builder, file, table);
  file.forEachRow([&](const CsvRow& row) { builder.add(reader.read(row)); }, control);
  return std::move(builder).finish(inputs.actionBins);
}

}  // namespace pfqi
