#pragma once

#include <string>
#include <vector>

namespace pfqi {

struct FolderContents {
  std::vector<std::string> files;   ///< Paths, with day2 before day10. At least one.
  std::vector<std::string> others;  ///< The names of what was passed over.
};

/// A Minari dataset's one file, or else the files whose suffix is that of a table. Throws
/// InputError, which does not name the folder.
FolderContents contentsOf(const std::string& folder);

}  // namespace pfqi
