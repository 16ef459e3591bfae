#include "core/log/sheet.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "core/base/memory.hpp"
#include "core/base/text.hpp"
#include "core/table/read_table.hpp"

namespace pfqi {
namespace {

template <class Value>
std::vector<Value> picked(const std::vector<Value>& all, std::span<const RowIndex> rows) {
  std::vector<Value> some(all.empty() ? 0 : rows.size());
  for (std::size_t i = 0; i < some.size(); ++i) {
    some[i] = all[rows[i]];
  }
  return some;
}

}  // namespace

Sheet::Sheet(const Table& read, const LogSource& settings, JobControl& reading)
    : table(read), source(settings), control(reading), readings(read.readings) {
  for (const Column& column : table.columns) {
    columns.emplace_back(std::shared_ptr<const Column>(), &column);  // It owns nothing.
  }
  std::vector<RowIndex> all(table.rows());
  std::iota(all.begin(), all.end(), 0);
  setOrigins(std::move(all));
}

std::string Sheet::quoted(std::size_t column) const {
  return excerpt(preview.nameOf(column));
}

std::string Sheet::namesOf(std::span<const std::size_t> some) const {
  std::vector<std::string> names;
  for (const std::size_t column : some) {
    names.push_back(preview.nameOf(column));
  }
  return oneLine(listed(names, 20));
}

std::string Sheet::placesOf(std::span<const RowIndex> some) const {
  constexpr std::size_t most = 5;
  std::vector<std::string> places;
  for (const RowIndex row : some.first(std::min(some.size(), most))) {
    places.push_back(placeOf(table, origins[row]));
  }
  return fmt::format(
      "{}{}", fmt::join(places, ", "),
      some.size() > most ? fmt::format(" and {} more", fmt::group_digits(some.size() - most)) : "");
}

std::pair<std::string, std::string> Sheet::choice(std::size_t column, Role role) const {
  return {"columns",
          source.columns + (source.columns.empty() ? "" : ",") + choiceText(preview, column, role)};
}

void Sheet::setOrigins(std::vector<RowIndex> rows) {
  origins = std::move(rows);
  ends.assign(origins.size(), RowEnd::None);
  reachesNext.assign(origins.size(), true);
  isNoStep.assign(origins.size(), false);
  skipped.assign(origins.size(), false);
  if (!origins.empty()) {
    endAt(origins.size() - 1, RowEnd::Unmarked);
  }
}

void Sheet::keep(std::span<const RowIndex> kept) {
  if (kept.size() == rows() &&
      std::ranges::adjacent_find(kept, std::greater_equal()) == kept.end()) {
    return;
  }
  requireMemory(sizeof(double) * (kept.size() + rows()) * columns.size(), "Sorting it");
  for (std::size_t column = 0; column < columns.size(); ++column) {
    control.poll();
    setValues(column, picked(values(column), kept));
  }
  for (std::vector<bool>& flags : written) {
    flags = picked(flags, kept);
  }
  seconds = picked(seconds, kept);
  setOrigins(picked(origins, kept));
}

void Sheet::endAt(std::size_t row, RowEnd end) {
  ends[row] = std::max(ends[row], end);
  reachesNext[row] = false;
}

void Sheet::setValues(std::size_t column, std::vector<double> changed) {
  Column copy = emptyLike(*columns[column]);
  copy.values = std::move(changed);
  columns[column] = std::make_shared<const Column>(std::move(copy));
}

Column emptyLike(const Column& column) {
  return {.name = column.name,
          .unit = column.unit,
          .kind = column.kind,
          .words = column.words,
          .position = column.position,
          .heading = column.heading,
          .fault = column.fault,
          .role = column.role};
}

}  // namespace pfqi
