#include "core/table/join_tables.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/table/table_limits.hpp"

namespace pfqi {
namespace {

/// A column of each file, or null where a file lacks it.
using Pieces = std::vector<Column*>;

std::vector<Pieces> matchColumns(std::vector<Table>& tables) {
  std::vector<Pieces> matched;
  std::map<std::pair<std::string, int>, std::size_t> places;
  for (std::size_t file = 0; file < tables.size(); ++file) {
    std::map<std::string, int> namesakes;
    bool anyShared = file == 0;
    for (Column& column : tables[file].columns) {
      const std::string name = lowerCase(column.name);
      const auto [place, added] = places.try_emplace({name, namesakes[name]++}, matched.size());
      matched.resize(places.size(), Pieces(tables.size()));
      matched[place->second][file] = &column;
      anyShared = anyShared || !added;
    }
    if (!anyShared || tables[file].hasHeader != tables.front().hasHeader) {
      throw InputError(fmt::format(
          "The columns of {} have none of the names in {}, so the files are not one log.",
          excerpt(tables[file].parts.front().file), excerpt(tables.front().parts.front().file)));
    }
  }
  return matched;
}

bool holdsValues(const Column* column) {
  return column != nullptr &&
         !std::ranges::all_of(column->values, [](double value) { return std::isnan(value); });
}

/// Gathers one column from its pieces.
class Joiner {
 public:
  Joiner(const Pieces& pieces, std::size_t rows) {
    // Words decide, as numbers can be labels too.
    const Column* model = *std::ranges::max_element(pieces, {}, [](const Column* piece) {
      return (piece != nullptr ? 1 : 0) +
             (holdsValues(piece) ? (piece->kind == Column::Kind::Words ? 2 : 1) : 0);
    });
    column_ = {.name = model->name,
               .kind = model->kind,
               .position = model->position,
               .heading = model->heading,
               .role = model->role};
    column_.words = model->kind == Column::Kind::Words ? column_.words : model->words;
    column_.values.reserve(rows);
  }

  void add(Column* piece, const Table& table) {
    const std::string& file = table.parts.front().file;
    const std::size_t end = column_.values.size() + table.rows();
    if (holdsValues(piece)) {
      noteFault(file, piece->fault);
      noteFault(file, conflictWith(*piece));
      column_.unit = column_.unit.empty() ? piece->unit : column_.unit;
      append(*piece);
    }
    column_.values.resize(end, std::nan(""));
  }

  Column take() && { return std::move(column_); }

 private:
  void noteFault(const std::string& file, const std::string& fault) {
    if (column_.fault.empty() && !fault.empty()) {
      column_.fault = fmt::format("In {}: {}", excerpt(file), fault);
    }
  }

  [[nodiscard]] std::string conflictWith(const Column& piece) const {
    if ((piece.kind == Column::Kind::Times) != (column_.kind == Column::Kind::Times)) {
      return fmt::format("{} holds times in only some of the files.", excerpt(piece.name));
    }
    if (!piece.unit.empty() && !column_.unit.empty() && piece.unit != column_.unit) {
      return fmt::format("{} is in {}, but in {} in an earlier file.", excerpt(piece.name),
                         excerpt(piece.unit), excerpt(column_.unit));
    }
    return {};
  }

  void append(Column& piece) {
    for (const double value : std::exchange(piece.values, {})) {
      if (column_.kind != Column::Kind::Words || std::isnan(value)) {
        column_.values.push_back(value);
        continue;
      }
      const std::string word = piece.words.empty() ? fmt::to_string(value)
                                                   : piece.words[static_cast<std::size_t>(value)];
      const auto [entry, added] = wordIndex_.try_emplace(word, wordIndex_.size());
      column_.words.insert(column_.words.end(), added ? 1 : 0, word);
      column_.values.push_back(static_cast<double>(entry->second));
    }
  }

  Column column_;
  std::unordered_map<std::string, std::size_t> wordIndex_;
};

/// Each once, and with its files unless it holds for all.
std::vector<std::string> readingsOf(const std::vector<Table>& tables) {
  std::vector<std::string> readings;
  std::map<std::string, std::vector<std::string>> files;
  for (const Table& table : tables) {
    for (const std::string& reading : table.readings) {
      readings.insert(readings.end(), files.contains(reading) ? 0 : 1, reading);
      files[reading].push_back(table.parts.front().file);
    }
  }
  for (std::string& reading : readings) {
    if (const auto& named = files[reading]; named.size() < tables.size()) {
      reading = fmt::format("In {}: {}", oneLine(listed(named, 3)), reading);
    }
  }
  return readings;
}

}  // namespace

Table joinTables(std::vector<Table> tables) {
  if (tables.size() == 1) {
    return std::move(tables.front());
  }
  Table all{.hasHeader = tables.front().hasHeader,
            .readings = readingsOf(tables),
            .rowName = tables.front().rowName};
  for (const Table& table : tables) {
    all.parts.push_back({table.parts.front().file, all.rows(), table.parts.front().cutLine});
    all.lines.insert(all.lines.end(), table.lines.begin(), table.lines.end());
  }
  const std::vector<Pieces> matched = matchColumns(tables);
  requireRoomFor(all.rows(), matched.size());
  for (const Pieces& pieces : matched) {
    Joiner joiner(pieces, all.rows());
    std::vector<std::string> lacking;
    for (std::size_t file = 0; file < tables.size(); ++file) {
      joiner.add(pieces[file], tables[file]);
      lacking.insert(lacking.end(), pieces[file] == nullptr ? 1 : 0, all.parts[file].file);
    }
    Column column = std::move(joiner).take();
    if (!all.columns.empty()) {
      const Column& before = all.columns.back();
      const bool oneVector = before.heading == column.heading && column.name != column.heading;
      column.position = before.position + (oneVector ? 0 : 1);
    }
    if (!lacking.empty()) {
      all.readings.push_back(fmt::format("There is no column {} in {}.", excerpt(column.name),
                                         oneLine(listed(lacking, 3))));
    }
    all.columns.push_back(std::move(column));
  }
  return all;
}

}  // namespace pfqi
