#include "core/log/hdf5_array.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/log/log.hpp"

namespace pfqi {
namespace {

constexpr std::size_t valuesPerBlock = 1 << 19;
constexpr int deepestGroup = 8;  // Links can make a loop.

}  // namespace

std::vector<std::string> membersOf(const H5::Group& group) {
  std::vector<std::string> names;
  const auto add = [](hid_t /*group*/, const char* name, const H5L_info_t* /*link*/, void* found) {
    static_cast<std::vector<std::string>*>(found)->emplace_back(name);
    return herr_t{0};
  };
  if (H5Literate(group.getId(), H5_INDEX_NAME, H5_ITER_INC, nullptr, add, &names) < 0) {
    throw H5::GroupIException("membersOf", "H5Literate failed");
  }
  return names;
}

Hdf5Array::Hdf5Array(const H5::Group& parent, const std::string& name, const std::string& stem) {
  const std::string folder = parent.getObjName();
  name_ = folder == "/" ? name : folder.substr(1) + '/' + name;
  if (!parent.nameExists(name)) {
    throw InputError(fmt::format("It has no {}.", excerpt(name_)));
  }
  addParts(parent, name, stem.empty() ? name : stem, 0);
  if (width() == 0) {
    throw InputError(fmt::format("{} is empty.", excerpt(name_)));
  }
}

void Hdf5Array::addParts(const H5::Group& parent, const std::string& name, const std::string& stem,
                         int depth) {
  if (parent.childObjType(name) == H5O_TYPE_GROUP && depth < deepestGroup) {
    const H5::Group group = parent.openGroup(name);
    for (const std::string& member : membersOf(group)) {
      addParts(group, member, depth == 0 ? member : fmt::format("{}/{}", stem, member), depth + 1);
    }
    return;
  }
  const H5::DataSet data = parent.openDataSet(name);
  const H5T_class_t type = data.getTypeClass();
  if (type != H5T_INTEGER && type != H5T_FLOAT && type != H5T_ENUM) {
    throw InputError(fmt::format("{} holds something other than numbers.", excerpt(name_)));
  }
  const H5::DataSpace space = data.getSpace();
  std::vector<hsize_t> shape(space.getSimpleExtentNdims());
  space.getSimpleExtentDims(shape.data());
  const std::size_t rows = shape.empty() ? 1 : shape.front();
  const std::size_t size = rows == 0 ? 1 : space.getSimpleExtentNpoints() / rows;
  if (!parts_.empty() && rows != rows_) {
    throw InputError(fmt::format("The parts of {} differ in length.", excerpt(name_)));
  }
  if (width() + size > maxStateSize) {
    throw InputError(fmt::format("{} has {} or more in a row, and the limit is {}.", excerpt(name_),
                                 counted(width() + size, "value"), maxStateSize));
  }
  rows_ = rows;
  parts_.push_back({data, std::move(shape), size});
  for (std::size_t entry = 0; entry < size; ++entry) {
    columnNames_.push_back(size == 1 ? stem : fmt::format("{}_{}", stem, entry));
  }
}

std::span<const double> Hdf5Array::row(std::size_t index) {
  if (index < firstLoaded_ || index >= firstLoaded_ + loaded_) {
    load(index);
  }
  const std::span<const double> values(&block_[(index - firstLoaded_) * width()], width());
  if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); })) {
    throw InputError(fmt::format("Row {} of {}, counted from 0, has a NaN or an infinity.", index,
                                 excerpt(name_)));
  }
  return values;
}

void Hdf5Array::load(std::size_t first) {
  firstLoaded_ = first;
  loaded_ = std::min(rows_ - first, valuesPerBlock / width());
  block_.resize(loaded_ * width());
  std::vector<double> values;
  std::size_t column = 0;
  for (const Part& part : parts_) {
    const H5::DataSpace selection = part.data.getSpace();
    if (!part.shape.empty()) {
      std::vector<hsize_t> start(part.shape.size());
      std::vector<hsize_t> count = part.shape;
      start.front() = first;
      count.front() = loaded_;
      selection.selectHyperslab(H5S_SELECT_SET, count.data(), start.data());
    }
    values.resize(loaded_ * part.width);
    const hsize_t size = values.size();
    part.data.read(values.data(), H5::PredType::NATIVE_DOUBLE, H5::DataSpace(1, &size), selection);
    for (std::size_t row = 0; row < loaded_; ++row) {
      std::copy_n(values.data() + row * part.width, part.width, &block_[row * width() + column]);
    }
    column += part.width;
  }
}

}  // namespace pfqi
