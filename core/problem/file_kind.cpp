#include "core/problem/file_kind.hpp"

#include <algorithm>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/log/column_names.hpp"
#include "core/prices/price_file.hpp"
#include "core/table/formats.hpp"

namespace pfqi {
namespace {

bool namesARewardOrAction(const std::string& name) {
  const auto meaning = meaningOf(name);
  return meaning && (meaning->role == Role::Reward || meaning->role == Role::TakenAction);
}

}  // namespace

FileKind kindOf(const std::filesystem::path& path) {
  const std::string suffix = lowerCase(path.extension().string());
  if (suffix == ".pfqi" || suffix == ".toml") {
    return suffix == ".pfqi" ? FileKind::Result : FileKind::Experiment;
  }
  if (suffix == ".py" || suffix == ".fmu") {
    return suffix == ".py" ? FileKind::Script : FileKind::Fmu;
  }
  if (std::error_code error; std::filesystem::is_directory(path, error)) {
    return FileKind::Log;
  }
  try {
    JobControl control;
    const CsvFile file = openAsText(path, control);
    return std::ranges::none_of(file.header(), namesARewardOrAction) && holdsPrices(file)
               ? FileKind::Prices
               : FileKind::Log;
  } catch (const InputError&) {
    return isKnownFormat(path) ? FileKind::Log : FileKind::Result;
  }
}

}  // namespace pfqi
