#include "core/experiment/file_kind.hpp"

#include "core/base/text.hpp"

namespace pfqi {

FileKind kindOf(const std::filesystem::path& path) {
  const std::string suffix = lowerCase(path.extension().string());
  return suffix == ".csv" || suffix == ".tsv" || suffix == ".txt" ? FileKind::Prices
                                                                  : FileKind::Result;
}

}  // namespace pfqi
