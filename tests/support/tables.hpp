#pragma once

#include <cmath>
#include <string>
#include <vector>

#include <QString>

#include <fmt/format.h>

#include "core/table/read_table.hpp"

namespace pfqi::test {

inline Table tableAt(std::vector<std::string> files, TableSource source = {}) {
  source.files = std::move(files);
  JobControl control;
  return readTable(source, control);
}

/// "flow: 1.5 nan | mode: off on"
inline QString cellsOf(const Table& table) {
  std::string text;
  for (const Column& column : table.columns) {
    text += fmt::format("{}{}:", text.empty() ? "" : " | ", column.name);
    for (const double value : column.values) {
      const bool word = column.kind == Column::Kind::Words && !std::isnan(value);
      text += ' ';
      text += word ? column.words[static_cast<std::size_t>(value)] : fmt::to_string(value);
    }
  }
  return QString::fromStdString(text);
}

inline QString readingsOf(const Table& table) {
  return QString::fromStdString(fmt::to_string(fmt::join(table.readings, " ")));
}

}  // namespace pfqi::test
