#include "core/log/long_form.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

#include <fmt/format.h>

#include "core/base/memory.hpp"
#include "core/base/text.hpp"
#include "core/csv/number.hpp"
#include "core/log/column_names.hpp"

namespace pfqi {
namespace {

struct LongForm {
  const Column* time = nullptr;
  const Column* tag = nullptr;
  const Column* value = nullptr;
  const Column* quality = nullptr;
  const Column* episode = nullptr;
};

bool isNamed(const Column& column, std::initializer_list<std::string_view> names) {
  return std::ranges::count(names, plainName(column.name)) > 0;
}

std::optional<LongForm> longFormOf(const Table& table) {
  LongForm form;
  for (const Column& column : table.columns) {
    const Role role = meaningOf(column.name).value_or(NameMeaning()).role;
    const bool isWords = column.kind == Column::Kind::Words;
    if (role == Role::TakenAction || !column.role.empty()) {
      return std::nullopt;
    }
    if (column.kind == Column::Kind::Times || (role == Role::Time && !isWords)) {
      form.time = form.time == nullptr ? &column : form.time;
    } else if (role == Role::Episode) {
      form.episode = &column;
    } else if (isNamed(column, {"value", "val", "reading"})) {
      form.value = &column;
    } else if (isWords && isNamed(column, {"quality", "status"})) {
      form.quality = &column;
    } else if (isWords && isNamed(column, {"tag", "tag name", "tagname", "tag id", "name", "key",
                                           "variable", "signal", "sensor", "point", "metric",
                                           "field", "item", "channel", "parameter", "entity id"})) {
      form.tag = &column;
    }
  }
  const bool isLong = form.time != nullptr && form.tag != nullptr && form.value != nullptr;
  return isLong ? std::optional(form) : std::nullopt;
}

/// The table's rows, each given to a row of the wide table.
struct Moments {
  std::vector<RowIndex> rows;  // In order of time.
  std::vector<RowIndex> wideRows;
  std::vector<RowIndex> firsts;   // For each wide row.
  std::vector<RowIndex> clashes;  // They give a tag another value at the same time.
};

Moments momentsOf(const Table& table, const LongForm& form, bool byFile) {
  const auto key = [&](RowIndex row) {
    return std::tuple(
        byFile ? std::ranges::upper_bound(table.parts, row, {}, &Table::Part::firstRow)
               : table.parts.end(),
        form.episode != nullptr ? form.episode->values[row] : 0, form.time->values[row]);
  };
  Moments moments;
  for (RowIndex row = 0; row < table.rows(); ++row) {
    if (!std::isnan(std::get<1>(key(row)) + std::get<2>(key(row)) + form.tag->values[row])) {
      moments.rows.push_back(row);
    }
  }
  std::ranges::stable_sort(moments.rows, {}, key);
  std::vector<std::optional<RowIndex>> latest(form.tag->words.size());
  for (const RowIndex row : moments.rows) {
    if (moments.firsts.empty() || key(moments.firsts.back()) != key(row)) {
      moments.firsts.push_back(row);
    }
    moments.wideRows.push_back(static_cast<RowIndex>(moments.firsts.size() - 1));
    std::optional<RowIndex>& before = latest[static_cast<std::size_t>(form.tag->values[row])];
    if (before && key(*before) == key(row) &&
        form.value->values[*before] != form.value->values[row]) {
      moments.clashes.push_back(row);
    }
    before = row;
  }
  return moments;
}

/// Where the values are words for some tags, those of the others are still numbers.
void settleKind(Column& column, std::span<const std::optional<double>> numbers) {
  const auto isNumber = [&](double word) {
    return std::isnan(word) || numbers[static_cast<std::size_t>(word)];
  };
  if (std::ranges::all_of(column.values, isNumber)) {
    for (double& value : column.values) {
      value = std::isnan(value) ? value : numbers[static_cast<std::size_t>(value)].value_or(NAN);
    }
    column.kind = Column::Kind::Numbers;
    column.words.clear();
  }
}

bool isBad(const LongForm& form, RowIndex row) {
  const double word = form.quality != nullptr ? form.quality->values[row] : NAN;
  return !std::isnan(word) &&
         lowerCase(form.quality->words[static_cast<std::size_t>(word)]).starts_with("bad");
}

void addTags(Sheet& sheet, const LongForm& form, const Moments& moments) {
  const std::size_t first = sheet.columns.size();
  std::vector<Column> tags(form.tag->words.size(), emptyLike(*form.value));
  sheet.written.assign(first + tags.size(), std::vector<bool>(moments.firsts.size()));
  for (Column& tag : tags) {
    tag.values.assign(moments.firsts.size(), NAN);
  }
  for (std::size_t i = 0; i < moments.rows.size(); ++i) {
    const RowIndex row = moments.rows[i];
    const auto tag = static_cast<std::size_t>(form.tag->values[row]);
    tags[tag].values[moments.wideRows[i]] = isBad(form, row) ? NAN : form.value->values[row];
    sheet.written[first + tag][moments.wideRows[i]] = true;
  }
  std::vector<std::optional<double>> numbers;
  for (const std::string& word : form.value->words) {
    numbers.push_back(readNumber(word, DecimalMark::Point));
  }
  for (std::size_t tag = 0; tag < tags.size(); ++tag) {
    tags[tag].name = tags[tag].heading = form.tag->words[tag];
    tags[tag].position = first + tag;
    if (tags[tag].kind == Column::Kind::Words) {
      settleKind(tags[tag], numbers);
    }
    sheet.columns.push_back(std::make_shared<const Column>(std::move(tags[tag])));
  }
}

}  // namespace

void widenLongForm(Sheet& sheet) {
  const std::optional<LongForm> form = longFormOf(sheet.table);
  if (!form) {
    return;
  }
  if (!form->value->fault.empty()) {
    throw LogRefusal({form->value->fault});
  }
  // A file may hold a tag or a day of one record, or a record of its own with the same times.
  Moments moments = momentsOf(sheet.table, *form, false);
  const auto clashesOften = [&] { return 10 * moments.clashes.size() > moments.rows.size(); };
  const bool byFile = clashesOften();
  if (byFile) {
    moments = momentsOf(sheet.table, *form, true);
  }
  if (!moments.clashes.empty()) {
    const std::string text = fmt::format("A tag has a second value at the same time, at {}.",
                                         sheet.placesOf(moments.clashes));
    if (clashesOften()) {
      throw LogRefusal({text + " Give each unit or record a file of its own."});
    }
    sheet.note(text + " The later is used.");
  }
  const std::size_t tags = form->tag->words.size();
  requireMemory(tags * (sizeof(double) * moments.firsts.size() +
                        sizeof(std::string) * form->value->words.size()),
                "A column for each tag");
  sheet.columns.clear();
  for (const Column* key : {form->time, form->episode}) {
    if (key != nullptr) {
      Column column = emptyLike(*key);
      column.position = sheet.columns.size();
      for (const RowIndex row : moments.firsts) {
        column.values.push_back(key->values[row]);
      }
      sheet.columns.push_back(std::make_shared<const Column>(std::move(column)));
    }
  }
  addTags(sheet, *form, moments);
  sheet.filesAreEpisodes = byFile;
  sheet.note(fmt::format("Each row holds one tag's value, so the {} were made columns, at {}.",
                         counted(tags, "tag"), counted(moments.firsts.size(), "time")));
  if (const std::size_t lost = sheet.rows() - moments.rows.size(); lost > 0) {
    sheet.note(fmt::format("Left out for want of a time or a tag: {}.", counted(lost, "row")));
  }
  sheet.setOrigins(std::move(moments.firsts));
}

}  // namespace pfqi
