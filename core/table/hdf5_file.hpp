#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include <H5Cpp.h>

#include "core/base/job_control.hpp"
#include "core/table/arrays.hpp"

namespace pfqi {

/// The arrays of an HDF5 file, by their paths. Failures are InputErrors or the library's own.
class Hdf5File {
 public:
  Hdf5File(const std::filesystem::path& path, JobControl& control);

  [[nodiscard]] bool has(const std::string& key) const { return file_.nameExists(key); }
  /// The names within a group, in the library's alphabetical order.
  [[nodiscard]] std::vector<std::string> membersOf(const std::string& group) const;

  /// A dataset, named `name`, or the members of a group side by side, under their own names.
  Array read(const std::string& key, const std::string& name);
  /// Every dataset that can be read, each named by its path.
  std::vector<Array> readAll();
  /// The datasets that those two passed over, each with its reason.
  [[nodiscard]] std::vector<std::string> leftOut() const {
    return {leftOut_.begin(), leftOut_.end()};
  }
  [[nodiscard]] bool isFromPandas() const { return file_.attrExists("PYTABLES_FORMAT_VERSION"); }

 private:
  void findDatasets(const std::string& key, int depth, std::vector<std::string>& found);
  /// With no columns if it is left out.
  Array readDataset(const std::string& key, const std::string& name, bool mayBeWide);

  H5::H5File file_;
  JobControl& control_;
  std::set<std::string> leftOut_;
  std::size_t visits_ = 0;
  std::size_t valuesRead_ = 0;
};

}  // namespace pfqi
