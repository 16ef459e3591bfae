#pragma once

#include <span>
#include <string>
#include <vector>

#include <H5Cpp.h>

namespace pfqi {

/// A dataset of numbers or flags, read as rows of doubles, or a group of them side by side.
class Hdf5Array {
 public:
  /// One with no rows.
  Hdf5Array() = default;
  /// Throws InputError if it is missing, or is not numbers. Its columns are named after `stem`, or
  /// else after itself.
  Hdf5Array(const H5::Group& parent, const std::string& name, const std::string& stem = {});

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t width() const { return columnNames_.size(); }
  [[nodiscard]] const std::vector<std::string>& columnNames() const { return columnNames_; }

  /// Valid until the next call, and quick for rows in order. Throws InputError unless all of it is
  /// finite.
  std::span<const double> row(std::size_t index);

 private:
  struct Part {
    H5::DataSet data;
    std::vector<hsize_t> shape;
    std::size_t width;
  };

  void addParts(const H5::Group& parent, const std::string& name, const std::string& stem,
                int depth);
  void load(std::size_t first);

  std::string name_;
  std::vector<Part> parts_;
  std::vector<std::string> columnNames_;
  std::size_t rows_ = 0;

  std::vector<double> block_;
  std::size_t firstLoaded_ = 0;
  std::size_t loaded_ = 0;
};

/// The names within a group, in the library's alphabetical order.
std::vector<std::string> membersOf(const H5::Group& group);

}  // namespace pfqi
