#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/base/job_control.hpp"

struct zip;

namespace pfqi {

/// Failures are InputErrors that do not name the file.
class ZipArchive {
 public:
  /// Refuses at once an archive that would unpack past the limits.
  explicit ZipArchive(const std::filesystem::path& path);

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  /// Empty if there is no such entry.
  [[nodiscard]] std::string read(const std::string& name, JobControl& control) const;

 private:
  std::shared_ptr<zip> zip_;
  std::vector<std::string> names_;
};

}  // namespace pfqi
