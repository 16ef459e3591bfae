#include "core/table/folder.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/table/formats.hpp"

namespace pfqi {
namespace {

namespace fs = std::filesystem;

/// With each number padded to one width, so that numbers sort by their size.
std::pair<std::string, std::string> naturalKey(const std::string& path) {
  constexpr std::string_view digits = "0123456789";
  const std::string name = lowerCase(fileName(path));
  std::string key;
  for (std::size_t at = 0; at < name.size();) {
    const std::size_t figures = std::min(name.find_first_not_of(digits, at), name.size()) - at;
    key += figures == 0 ? name.substr(at, 1) : fmt::format("{:0>20}", name.substr(at, figures));
    at += std::max<std::size_t>(figures, 1);
  }
  return {key, path};
}

/// Hidden files, a spreadsheet's locks, and notes.
bool isAside(const std::string& name) {
  return name.starts_with('.') || name.starts_with("~$") || lowerCase(name).starts_with("readme");
}

}  // namespace

FolderContents contentsOf(const std::string& folder) {
  const fs::path root = folder;
  std::error_code error;
  for (const fs::path& file : {root / "data/main_data.hdf5", root / "main_data.hdf5"}) {
    if (fs::exists(file, error)) {
      return {{file}, {}};
    }
  }
  FolderContents contents;
  for (const fs::directory_entry& entry : fs::directory_iterator(root, error)) {
    const std::string name = entry.path().filename();
    if (std::error_code ignored; !isAside(name)) {
      const bool table = entry.is_regular_file(ignored) && isNamedAsTable(name);
      table ? contents.files.push_back(entry.path()) : contents.others.push_back(oneLine(name));
    }
  }
  if (error) {
    throw InputError(error.message() + '.');
  }
  std::ranges::sort(contents.files, {}, naturalKey);
  std::ranges::sort(contents.others);
  if (contents.files.empty()) {
    throw InputError(fmt::format(
        "The folder has no CSV, .xlsx, .npz or HDF5 file{}. A Minari dataset in Arrow or Parquet "
        "storage has none: save it with data_format=\"hdf5\".",
        contents.others.empty() ? "" : ", only " + listed(contents.others, 3)));
  }
  return contents;
}

}  // namespace pfqi
