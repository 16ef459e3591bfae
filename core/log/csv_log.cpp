#include "core/log/csv_log.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/csv/csv_text.hpp"
#include "core/log/log_builder.hpp"
#include "core/log/number_columns.hpp"

namespace pfqi {
namespace {

LogPreview withRoles(const CsvFile& file, const LogSource& source) {
  LogPreview table = previewOf(file);
  assignRoles(table, source.columns);
  return table;
}

std::string namesOf(const LogPreview& table, std::span<const std::size_t> columns) {
  std::vector<std::string> names;
  for (const std::size_t column : columns) {
    names.push_back(table.nameOf(column));
  }
  return oneLine(listed(names, 20));
}

Role rewardRole(const LogPreview& table) {
  return table.columnsOf(Role::Cost).empty() ? Role::Reward : Role::Cost;
}

void requireRoles(const CsvFile& file, const LogPreview& table) {
  std::vector<std::string_view> missing;
  for (const Role role : {Role::State, Role::TakenAction, rewardRole(table)}) {
    if (table.columnsOf(role).empty()) {
      missing.push_back(roleNames[static_cast<std::size_t>(role)]);
    }
  }
  if (rewardRole(table) == Role::Cost && !table.columnsOf(Role::Reward).empty()) {
    throw InputError("It has both a reward and a cost. Ignore one of them.");
  }
  if (!missing.empty()) {
    throw InputError(
        fmt::format("It has no {} column. {} Choose each column's role: in the box above it, or "
                    "with --columns \"NAME={}\".",
                    fmt::join(missing, " column, and no "),
                    file.header().empty()
                        ? "It has no header that names them."
                        : fmt::format("Its columns are {}.", oneLine(listed(table.names, 20))),
                    missing.back()));
  }
  for (const Role role :
       {rewardRole(table), Role::Terminated, Role::Truncated, Role::Episode, Role::Step}) {
    if (const auto columns = table.columnsOf(role); columns.size() > 1) {
      throw InputError(
          fmt::format("Only one column can have the role {}, but these do: {}. Ignore the others.",
                      roleNames[static_cast<std::size_t>(role)], namesOf(table, columns)));
    }
  }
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
        reward_(file, table, table.columnsOf(rewardRole(table))),
        rewardSign_(rewardRole(table) == Role::Cost ? -1 : 1),
        step_(file, table, table.columnsOf(Role::Step)),
        terminated_(table.columnsOf(Role::Terminated)),
        truncated_(table.columnsOf(Role::Truncated)),
        episode_(table.columnsOf(Role::Episode)),
        outcome_(table.columnsOf(Role::TakenAction)) {
    outcome_.push_back(table.columnsOf(rewardRole(table)).front());
    doneMeansAnyEnd_ =
        !terminated_.empty() && lowerCase(table.nameOf(terminated_.front())).starts_with("done");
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
    const bool bare = !std::exchange(first_, false) && next_.names().empty() &&
                      std::ranges::all_of(
                          outcome_, [&](std::size_t column) { return marksNoValue(row[column]); });
    LogRow read{.state = state_.read(row),
                .next = next_.read(row),
                .terminated = flagOf(row, terminated_, bare),
                .truncated = flagOf(row, truncated_, bare),
                .episode = episodeOf(row),
                .step = step.empty() ? std::nullopt : std::optional(step.front())};
    read.terminated = read.terminated && !(read.truncated && doneMeansAnyEnd_);
    if (bare) {
      read.bareAt = row.line;
    } else {
      read.controls = controls_.read(row);
      read.word = wordOf(row);
      read.reward = rewardSign_ * reward_.read(row).front() + 0.0;
    }
    return read;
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

  [[nodiscard]] bool flagOf(const CsvRow& row, const Columns& columns, bool mayBeBlank) const {
    const bool absent = columns.empty() || (mayBeBlank && marksNoValue(row[columns.front()]));
    const std::optional<bool> flag = absent ? false : readFlag(row[columns.front()]);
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
  double rewardSign_;
  NumberColumns step_;
  Columns terminated_;
  Columns truncated_;
  Columns episode_;
  Columns outcome_;               // The action and the reward.
  bool doneMeansAnyEnd_ = false;  // Gym sets "done" at a time limit too.
  bool first_ = true;

  std::string word_;
  std::unordered_map<std::string, std::uint32_t> episodes_;
  std::string lastEpisodeName_;
  std::uint32_t lastEpisode_ = 0;
};

void noteColumns(LogBuilder& builder, const CsvFile& file, const LogPreview& table,
                 const LogSource& source) {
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
  if (rewardRole(table) == Role::Cost) {
    builder.note("The reward is minus the cost.");
  }
  if (table.columnsOf(Role::Terminated).empty() && source.unmarkedEnds != UnmarkedEnds::Terminal) {
    builder.note(
        "No column marks terminal states, so every episode counts as truncated. If they end in a "
        "crash or at a goal, set Unmarked ends (--unmarked-ends) to terminal.");
  }
}

}  // namespace

LogPreview previewCsvLog(const LogSource& source) {
  return withRoles(CsvFile(source.files.front()), source);
}

Log readCsvLog(const LogSource& source, ReadControl& control) {
  const CsvFile file(source.files.front());
  const LogPreview table = withRoles(file, source);
  requireRoles(file, table);
  RowReader reader(file, table);
  LogBuilder builder(reader.stateNames(), reader.controlNames(), file.estimateRows(control));
  noteColumns(builder, file, table, source);
  file.forEachRow([&](const CsvRow& row) { builder.add(reader.read(row)); }, control);
  return std::move(builder).finish(source);
}

}  // namespace pfqi
