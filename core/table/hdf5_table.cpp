#include "core/table/hdf5_table.hpp"

#include <algorithm>
#include <mutex>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/table/hdf5_file.hpp"
#include "core/table/table_limits.hpp"

namespace pfqi {
namespace {

/// The arrays of one episode or, in a flat layout, of all. The last three may have no columns.
struct Steps {
  Array states;
  Array actions;
  Array rewards;
  Array terminated;
  Array truncated;
  Array nextStates;
  Array episode;
};

Array filled(const std::string& name, std::size_t rows, double value) {
  Array array(name, rows, 1);
  std::ranges::fill(array.columns.front().values, value);
  return array;
}

std::vector<double>& valuesOf(Array& array) {
  return array.columns.front().values;
}

/// Any width will do for 0.
Array fitting(Hdf5File& file, const std::string& key, const std::string& name, std::size_t rows,
              std::size_t width) {
  Array array = file.read(key, name);
  width = width == 0 ? array.columns.size() : width;
  if (array.rows() != rows || array.columns.size() != width) {
    throw InputError(fmt::format("{} is {} by {}, where {} by {} would fit the rest.", excerpt(key),
                                 array.rows(), array.columns.size(), rows, width));
  }
  return array;
}

Array flags(Hdf5File& file, const std::string& key, const std::string& name, std::size_t rows) {
  Array array = fitting(file, key, name, rows, 1);
  std::ranges::replace_if(
      valuesOf(array), [](double value) { return value > 0 || value < 0; }, 1);
  return array;
}

Array rewardsAt(Hdf5File& file, const std::string& key) {
  Array rewards = file.read(key, "reward");
  if (rewards.columns.size() != 1) {
    throw InputError(fmt::format("{} holds vectors, and a reward is one number.", excerpt(key)));
  }
  return rewards;
}

Array asNextStates(Array states) {
  for (Column& column : states.columns) {
    column.name.insert(0, "next_");
    column.heading.insert(0, "next_");
  }
  return states;
}

Steps minariEpisode(Hdf5File& file, int number) {
  const std::string group = fmt::format("episode_{}/", number);
  Steps steps{.rewards = rewardsAt(file, group + "rewards")};
  const std::size_t rows = steps.rewards.rows();
  steps.states = fitting(file, group + "observations", "observations", rows + 1, 0);
  steps.actions = fitting(file, group + "actions", "actions", rows, 0);
  steps.terminated = flags(file, group + "terminations", "terminated", rows);
  steps.truncated = flags(file, group + "truncations", "truncated", rows);
  steps.nextStates = asNextStates(steps.states);
  for (std::size_t index = 0; index < steps.states.columns.size(); ++index) {
    std::vector<double>& next = steps.nextStates.columns[index].values;
    next.erase(next.begin());
    steps.states.columns[index].values.pop_back();
  }
  return steps;
}

Steps d3rlpy2Episode(Hdf5File& file, int number) {
  const auto key = [&](const char* stem) { return fmt::format("{}_{}", stem, number); };
  Steps steps{.rewards = rewardsAt(file, key("rewards"))};
  const std::size_t rows = steps.rewards.rows();
  // Each member of a tuple has an array of its own.
  const auto memberKey = [&](int member) {
    return fmt::format("{}_{}", key("observations"), member);
  };
  for (int member = 0; file.has(memberKey(member)); ++member) {
    Array part = fitting(file, memberKey(member), fmt::format("observations_{}", member), rows, 0);
    std::ranges::move(part.columns, std::back_inserter(steps.states.columns));
  }
  if (steps.states.columns.empty()) {
    steps.states = fitting(file, key("observations"), "observations", rows, 0);
  }
  steps.actions = fitting(file, key("actions"), "actions", rows, 0);
  steps.terminated = filled("terminated", rows, 0);
  Array terminated = flags(file, key("terminated"), "terminated", 1);
  if (rows > 0) {
    valuesOf(steps.terminated).back() = valuesOf(terminated).front();
  }
  return steps;
}

Steps flatSteps(Hdf5File& file, const std::string& endsKey) {
  Steps steps{.rewards = rewardsAt(file, "rewards")};
  const std::size_t rows = steps.rewards.rows();
  steps.states = fitting(file, "observations", "observations", rows, 0);
  steps.actions = fitting(file, "actions", "actions", rows, 0);
  steps.terminated = flags(file, "terminals", "terminated", rows);
  if (file.has(endsKey)) {
    steps.truncated = flags(file, endsKey, "truncated", rows);
  }
  if (file.has("next_observations")) {
    steps.nextStates = asNextStates(
        fitting(file, "next_observations", "observations", rows, steps.states.columns.size()));
  }
  return steps;
}

void keepRows(Array& array, const std::vector<std::size_t>& rows, std::size_t shift) {
  for (Column& column : array.columns) {
    for (std::size_t index = 0; index < rows.size(); ++index) {
      column.values[index] = column.values[rows[index] + shift];
    }
    column.values.resize(rows.size());
  }
}

/// Before d3rlpy 1.1.0, a row's reward and flags belong to the action of the row before, and an
/// episode's last row is only a next state.
void takeOutcomesFromNextRows(Steps& steps) {
  const std::vector<double>& ends =
      valuesOf(steps.truncated.columns.empty() ? steps.terminated : steps.truncated);
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row + 1 < ends.size(); ++row) {
    if (ends[row] == 0) {
      rows.push_back(row);
    }
  }
  steps.nextStates = asNextStates(steps.states);
  keepRows(steps.states, rows, 0);
  keepRows(steps.actions, rows, 0);
  for (Array* outcome : {&steps.rewards, &steps.terminated, &steps.truncated, &steps.nextStates}) {
    keepRows(*outcome, rows, 1);
  }
}

Table tableOf(Steps steps) {
  Table table;
  addColumns(table, std::move(steps.states), "state");
  addColumns(table, std::move(steps.actions), "action");
  addColumns(table, std::move(steps.rewards), "reward");
  addColumns(table, std::move(steps.terminated), "terminated");
  addColumns(table, std::move(steps.truncated), "truncated");
  addColumns(table, std::move(steps.episode), "episode");
  addColumns(table, std::move(steps.nextStates), "next");
  return table;
}

Table d3rlpy1Table(Hdf5File& file) {
  Steps steps = flatSteps(file, "episode_terminals");
  // Some of d3rlpy's own files also mark the row before an episode's last.
  for (std::size_t row = 0; row + 1 < steps.truncated.rows(); ++row) {
    valuesOf(steps.terminated)[row] *= valuesOf(steps.truncated)[row];
  }
  if (file.has("version")) {
    return tableOf(std::move(steps));
  }
  takeOutcomesFromNextRows(steps);
  Table table = tableOf(std::move(steps));
  table.readings.emplace_back(
      "It has no version, so it is from before d3rlpy 1.1.0: each action earns the next row's "
      "reward.");
  return table;
}

/// The numbers of the keys that start with the stem, in order.
std::vector<int> episodesOf(const Hdf5File& file, std::string_view stem) {
  std::vector<int> numbers;
  for (const std::string& name : file.membersOf("/")) {
    if (const auto number =
            name.starts_with(stem) ? plainNumber<int>(name.substr(stem.size())) : std::nullopt) {
      numbers.push_back(*number);
    }
  }
  std::ranges::sort(numbers);
  return numbers;
}

Table tableOfEpisodes(Hdf5File& file, std::string_view stem, Steps (*read)(Hdf5File&, int),
                      JobControl& control) {
  const std::vector<int> numbers = episodesOf(file, stem);
  Table all;
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    control.reach(static_cast<double>(index) / static_cast<double>(numbers.size()));
    Steps steps = read(file, numbers[index]);
    steps.episode = filled("episode", steps.rewards.rows(), numbers[index]);
    Table episode = tableOf(std::move(steps));
    if (index == 0) {
      all = std::move(episode);
      continue;
    }
    if (!std::ranges::equal(all.columns, episode.columns, {}, &Column::role, &Column::role)) {
      throw InputError(fmt::format(
          "The states or actions of episode {} differ in size from the first's.", numbers[index]));
    }
    for (std::size_t column = 0; column < all.columns.size(); ++column) {
      std::ranges::copy(episode.columns[column].values,
                        std::back_inserter(all.columns[column].values));
    }
    requireRoomFor(all.columns.front().values.size(), 0);
  }
  return all;
}

Table inLayout(Table table, std::string_view layout, const Hdf5File& file) {
  numberRows(table, table.columns.empty() ? 0 : table.columns.front().values.size());
  if (table.rows() == 0) {
    throw InputError("It holds no episode.");
  }
  table.readings.insert(table.readings.begin(),
                        fmt::format("The file is in the layout of {}.", layout));
  if (!file.leftOut().empty()) {
    table.readings.push_back(fmt::format("Left out: {}.", listed(file.leftOut(), 10)));
  }
  return table;
}

Table tableOf(Hdf5File& file, JobControl& control) {
  if (file.has("episode_0")) {
    return inLayout(tableOfEpisodes(file, "episode_", minariEpisode, control), "Minari", file);
  }
  if (file.has("num_episodes")) {
    return inLayout(tableOfEpisodes(file, "rewards_", d3rlpy2Episode, control), "d3rlpy 2", file);
  }
  if (file.has("episode_terminals") || file.has("discrete_action")) {
    return inLayout(d3rlpy1Table(file), "d3rlpy 1", file);
  }
  if (file.has("observations") && file.has("actions") && file.has("rewards") &&
      file.has("terminals")) {
    return inLayout(tableOf(flatSteps(file, "timeouts")), "D4RL", file);
  }
  if (file.isFromPandas()) {
    throw InputError(
        "It is a store of pandas or PyTables, which PFQI does not read. Convert it in Python: "
        "pandas.read_hdf(FILE).to_csv(\"log.csv\")");
  }
  std::vector<Array> arrays = file.readAll();
  return tableOfArrays(std::move(arrays), file.leftOut());
}

}  // namespace

Table readHdf5(const std::filesystem::path& path, JobControl& control) {
  static std::mutex library;  // HDF5's C++ interface is not thread-safe.
  const std::scoped_lock lock(library);
  H5::Exception::dontPrint();
  try {
    Hdf5File file(path, control);
    return tableOf(file, control);
  } catch (const H5::Exception& error) {
    throw InputError(
        fmt::format("It is damaged, still being written, or not HDF5 ({}).", error.getDetailMsg()));
  }
}

}  // namespace pfqi
