#include "core/log/hdf5_log.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <mutex>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/log/hdf5_array.hpp"
#include "core/log/log_builder.hpp"

namespace pfqi {
namespace {

namespace fs = std::filesystem;

enum class Hdf5Layout { Minari, D3rlpy2, D3rlpy1, D4rl };
constexpr std::array<std::string_view, 4> layoutNames{"Minari", "d3rlpy 2", "d3rlpy 1", "D4RL"};

/// The arrays of one episode or, in a flat layout, of all.
struct Stretch {
  Hdf5Array states;
  Hdf5Array actions;
  Hdf5Array rewards;
  Hdf5Array terminals;
  Hdf5Array ends;  // Of episodes, terminal or not. It may be absent, as may the next states.
  Hdf5Array nextStates;
  std::size_t nextShift = 0;  // Rows, where the next states are the states.
};

class Dataset {
 public:
  explicit Dataset(const fs::path& path)
      : file_(path.string(), H5F_ACC_RDONLY), root_(file_.openGroup("/")), layout_(findLayout()) {
    const std::string_view stem = layout_ == Hdf5Layout::Minari ? "episode_" : "rewards_";
    for (const std::string& name : flat() ? std::vector<std::string>() : membersOf(root_)) {
      if (const auto number =
              name.starts_with(stem) ? plainNumber<int>(name.substr(stem.size())) : std::nullopt) {
        episodes_.push_back(*number);
      }
    }
    std::ranges::sort(episodes_);
    if (stretches() == 0) {
      throw InputError("It holds no episode.");
    }
  }

  [[nodiscard]] std::string_view layoutName() const {
    return layoutNames[static_cast<std::size_t>(layout_)];
  }
  [[nodiscard]] std::size_t stretches() const { return flat() ? 1 : episodes_.size(); }

  [[nodiscard]] Stretch open(std::size_t index) const {
    Stretch stretch = arraysOf(index);
    const std::size_t rows = stretch.rewards.rows();
    const auto require = [&](const Hdf5Array& array, std::size_t expected, std::size_t width) {
      if (array.width() > 0 && (array.rows() != expected || array.width() != width)) {
        throw InputError(fmt::format("{} is {} by {}, where {} by {} would fit the rest.",
                                     excerpt(array.name()), array.rows(), array.width(), expected,
                                     width));
      }
    };
    require(stretch.states, rows + stretch.nextShift, stretch.states.width());
    require(stretch.nextStates, rows + stretch.nextShift, stretch.states.width());
    require(stretch.actions, rows, stretch.actions.width());
    require(stretch.rewards, rows, 1);
    require(stretch.terminals, layout_ == Hdf5Layout::D3rlpy2 ? 1 : rows, 1);
    require(stretch.ends, rows, 1);
    return stretch;
  }

  /// Valid until the stretch is read again.
  LogRow rowOf(Stretch& stretch, std::uint32_t index, std::size_t row) const {
    const auto flag = [](Hdf5Array& array, std::size_t at) {
      return array.width() > 0 && array.row(at)[0] != 0;
    };
    LogRow read{.state = stretch.states.row(row),
                .controls = stretch.actions.row(row),
                .reward = stretch.rewards.row(row)[0],
                .truncated = flag(stretch.ends, row)};
    if (stretch.nextStates.width() > 0) {
      read.next = stretch.nextStates.row(row + stretch.nextShift);
    }
    const bool last = row + 1 == stretch.rewards.rows();
    read.terminated = layout_ == Hdf5Layout::D3rlpy2 ? last && flag(stretch.terminals, 0)
                                                     : flag(stretch.terminals, row);
    // Some of d3rlpy's own files also mark the row before an episode's last.
    if (layout_ == Hdf5Layout::D3rlpy1 && stretch.ends.width() > 0) {
      read.terminated = read.terminated && (read.truncated || last);
    }
    read.episode = flat() ? std::nullopt : std::optional(index);
    return read;
  }

 private:
  [[nodiscard]] bool flat() const {
    return layout_ == Hdf5Layout::D3rlpy1 || layout_ == Hdf5Layout::D4rl;
  }

  [[nodiscard]] Hdf5Layout findLayout() const {
    const auto has = [&](const char* name) { return root_.nameExists(name); };
    if (has("episode_0")) {
      return Hdf5Layout::Minari;
    }
    if (has("num_episodes")) {
      return Hdf5Layout::D3rlpy2;
    }
    if (has("episode_terminals") || has("discrete_action")) {
      return Hdf5Layout::D3rlpy1;
    }
    if (has("observations")) {
      return Hdf5Layout::D4rl;
    }
    throw InputError(fmt::format("It is not laid out as Minari, D4RL or d3rlpy do. It holds: {}.",
                                 oneLine(listed(membersOf(root_), 10))));
  }

  [[nodiscard]] Stretch arraysOf(std::size_t index) const {
    if (layout_ == Hdf5Layout::Minari) {
      const H5::Group group = root_.openGroup(fmt::format("episode_{}", episodes_[index]));
      const Hdf5Array states(group, "observations");
      return {states,
              {group, "actions"},
              {group, "rewards"},
              {group, "terminations"},
              {group, "truncations"},
              states,
              1};
    }
    if (layout_ == Hdf5Layout::D3rlpy2) {
      const auto array = [&](const char* stem) {
        return Hdf5Array(root_, fmt::format("{}_{}", stem, episodes_[index]), stem);
      };
      return {array("observations"), array("actions"), array("rewards"), array("terminated")};
    }
    const auto ifThere = [&](const char* name) {
      return root_.nameExists(name) ? Hdf5Array(root_, name) : Hdf5Array();
    };
    return {{root_, "observations"},
            {root_, "actions"},
            {root_, "rewards"},
            {root_, "terminals"},
            ifThere(layout_ == Hdf5Layout::D4rl ? "timeouts" : "episode_terminals"),
            ifThere("next_observations")};
  }

  H5::H5File file_;
  H5::Group root_;
  Hdf5Layout layout_;
  std::vector<int> episodes_;
};

fs::path hdf5FileOf(const fs::path& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) {
    if (!fs::exists(path, error)) {
      throw InputError("No such file or directory.");
    }
    return path;
  }
  for (const fs::path& file : {path / "data/main_data.hdf5", path / "main_data.hdf5"}) {
    if (fs::exists(file, error)) {
      return file;
    }
  }
  throw InputError(
      "The folder has no data/main_data.hdf5. A Minari dataset in Arrow or Parquet storage has "
      "none: save it with data_format=\"hdf5\".");
}

template <class Use>
auto withDataset(const LogSource& source, Use use) {
  static std::mutex library;  // HDF5's C++ interface is not thread-safe.
  const std::scoped_lock lock(library);
  H5::Exception::dontPrint();
  try {
    return use(Dataset(hdf5FileOf(source.files.front())));
  } catch (const H5::Exception& error) {
    throw InputError(
        fmt::format("It is damaged, still being written, or not HDF5 ({}).", error.getDetailMsg()));
  }
}

LogPreview previewOf(const Dataset& dataset, const LogSource& source) {
  Stretch stretch = dataset.open(0);
  LogPreview table{.fixedLayout = true};
  const auto addColumns = [&](const std::vector<std::string>& names, Role role) {
    table.names.insert(table.names.end(), names.begin(), names.end());
    table.roles.resize(table.names.size(), role);
  };
  addColumns(stretch.states.columnNames(), Role::State);
  addColumns(stretch.actions.columnNames(), Role::TakenAction);
  addColumns({"reward"}, Role::Reward);
  addColumns({"terminated"}, Role::Terminated);
  for (std::size_t row = 0; row < std::min<std::size_t>(stretch.rewards.rows(), 20); ++row) {
    const LogRow read = dataset.rowOf(stretch, 0, row);
    std::vector<std::string>& cells = table.rows.emplace_back();
    for (const std::span<const double> values :
         {read.state, read.controls, std::span<const double>(&read.reward, 1)}) {
      std::ranges::transform(values, std::back_inserter(cells),
                             [](double value) { return fmt::format("{:.6g}", value); });
    }
    cells.emplace_back(read.terminated ? "1" : "0");
  }
  chooseRoles(table, source.columns);
  return table;
}

template <class Value>
void pick(std::span<const Value> all, std::span<const std::size_t> positions,
          std::vector<Value>& picked) {
  picked.clear();
  for (const std::size_t position : all.empty() ? positions.first(0) : positions) {
    picked.push_back(all[position]);
  }
}

Log read(const Dataset& dataset, const LogSource& source, ReadControl& control) {
  const LogPreview table = previewOf(dataset, source);
  const std::vector<std::size_t> kept = table.columnsOf(Role::State);
  if (kept.empty()) {
    throw InputError("Every value of its state is ignored.");
  }
  const Stretch first = dataset.open(0);
  std::vector<std::string> stateNames;
  pick<std::string>(table.names, kept, stateNames);
  LogBuilder builder(stateNames, first.actions.columnNames(), first.rewards.rows());
  builder.note(fmt::format("The file is in the layout of {}.", dataset.layoutName()));

  std::vector<double> state;
  std::vector<double> next;
  for (std::uint32_t index = 0; index < dataset.stretches(); ++index) {
    Stretch stretch = dataset.open(index);
    if (stretch.states.width() != first.states.width() ||
        stretch.actions.width() != first.actions.width()) {
      throw InputError(fmt::format("{} or its actions differ in size from the first episode's.",
                                   excerpt(stretch.states.name())));
    }
    const std::size_t rows = stretch.rewards.rows();
    for (std::size_t row = 0; row < rows; ++row) {
      control.reach((index + static_cast<double>(row) / static_cast<double>(rows)) /
                    static_cast<double>(dataset.stretches()));
      LogRow read = dataset.rowOf(stretch, index, row);
      pick(read.state, kept, state);
      pick(read.next, kept, next);
      read.state = state;
      read.next = next;
      builder.add(read);
    }
  }
  return std::move(builder).finish(source);
}

}  // namespace

bool isHdf5Log(const fs::path& path) {
  std::string start(4, '\0');
  std::error_code error;
  if (fs::is_regular_file(path, error)) {
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  }
  const std::string suffix = lowerCase(path.extension().string());
  return start == "\x89HDF" || suffix == ".h5" || suffix == ".hdf5" ||
         fs::is_directory(path, error);
}

LogPreview previewHdf5Log(const LogSource& source) {
  return withDataset(source, [&](const Dataset& dataset) { return previewOf(dataset, source); });
}

Log readHdf5Log(const LogSource& source, ReadControl& control) {
  return withDataset(source,
                     [&](const Dataset& dataset) { return read(dataset, source, control); });
}

}  // namespace pfqi
