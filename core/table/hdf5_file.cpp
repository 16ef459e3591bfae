#include "core/table/hdf5_file.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/memory.hpp"
#include "core/base/text.hpp"
#include "core/table/table_limits.hpp"

namespace pfqi {
namespace {

constexpr std::size_t valuesPerBlock = 1 << 19;
constexpr int deepestGroup = 8;  // Links can make a loop.

void requireFilters(const H5::DataSet& data, const std::string& key) {
  const H5::DSetCreatPropList properties = data.getCreatePlist();
  for (int index = 0; index < properties.getNfilters(); ++index) {
    std::array<char, 64> name{};
    const H5Z_filter_t filter = H5Pget_filter2(properties.getId(), index, nullptr, nullptr, nullptr,
                                               name.size() - 1, name.data(), nullptr);
    if (H5Zfilter_avail(filter) <= 0) {
      throw InputError(fmt::format(
          "{} is compressed with the filter {} (number {}), which this HDF5 library lacks. Save "
          "it again from h5py with compression=\"gzip\".",
          excerpt(key), excerpt(name.data()), filter));
    }
  }
}

void load(const H5::DataSet& data, const std::vector<hsize_t>& shape, Array& array,
          JobControl& control) {
  const std::size_t width = array.columns.size();
  std::vector<double> block;
  for (std::size_t first = 0, rows = 0; first < array.rows(); first += rows) {
    control.poll();
    rows = std::min(array.rows() - first, valuesPerBlock / width);
    const H5::DataSpace selection = data.getSpace();
    if (!shape.empty()) {
      std::vector<hsize_t> start(shape.size());
      std::vector<hsize_t> count = shape;
      start.front() = first;
      count.front() = rows;
      selection.selectHyperslab(H5S_SELECT_SET, count.data(), start.data());
    }
    block.resize(rows * width);
    const hsize_t size = block.size();
    data.read(block.data(), H5::PredType::NATIVE_DOUBLE, H5::DataSpace(1, &size), selection);
    for (std::size_t at = 0; at < block.size(); ++at) {
      array.set(first + at / width, at % width, block[at]);
    }
  }
}

}  // namespace

Hdf5File::Hdf5File(const std::filesystem::path& path, JobControl& control)
    : file_(path.string(), H5F_ACC_RDONLY), control_(control) {}

std::vector<std::string> Hdf5File::membersOf(const std::string& group) const {
  std::vector<std::string> names;
  const auto add = [](hid_t /*group*/, const char* name, const H5L_info_t* /*link*/, void* found) {
    static_cast<std::vector<std::string>*>(found)->emplace_back(name);
    return herr_t{0};
  };
  if (H5Literate(file_.openGroup(group).getId(), H5_INDEX_NAME, H5_ITER_INC, nullptr, add, &names) <
      0) {
    throw H5::GroupIException("membersOf", "H5Literate failed");
  }
  return names;
}

void Hdf5File::findDatasets(const std::string& key, int depth, std::vector<std::string>& found) {
  if (++visits_ > maxTableColumns) {
    throw InputError(fmt::format("It passes the limit of {}.", counted(maxTableColumns, "array")));
  }
  const H5O_type_t type = file_.childObjType(key);
  if (type == H5O_TYPE_DATASET) {
    found.push_back(key);
  } else if (type == H5O_TYPE_GROUP && depth < deepestGroup) {
    for (const std::string& member : membersOf(key)) {
      findDatasets(fmt::format("{}/{}", key, member), depth + 1, found);
    }
  }
}

Array Hdf5File::readDataset(const std::string& key, const std::string& name, bool mayBeWide) {
  const H5::DataSet data = file_.openDataSet(key);
  const H5T_class_t type = data.getTypeClass();
  if (type != H5T_INTEGER && type != H5T_FLOAT && type != H5T_ENUM) {
    leftOut_.insert(
        fmt::format("{} ({})", excerpt(name), type == H5T_STRING ? "text" : "not plain numbers"));
    return {};
  }
  const H5::DataSpace space = data.getSpace();
  std::vector<hsize_t> shape(space.getSimpleExtentNdims());
  space.getSimpleExtentDims(shape.data());
  const std::size_t rows = shape.empty() ? 1 : shape.front();
  const std::size_t width = rows == 0 ? 1 : space.getSimpleExtentNpoints() / rows;
  if (width > maxArrayWidth && !mayBeWide) {
    throw InputError(fmt::format("{} has {} in a row, and the limit is {}.", excerpt(key),
                                 counted(width, "value"), maxArrayWidth));
  }
  if (width > maxArrayWidth || width == 0) {
    leftOut_.insert(fmt::format("{} ({} in a row)", excerpt(name), counted(width, "value")));
    return {};
  }
  requireFilters(data, key);
  requireRoomFor(rows, width);
  valuesRead_ += rows * width;
  if (rows * width > valuesPerBlock) {
    requireMemory(2 * sizeof(double) * valuesRead_, "Reading it");
  }
  Array array(name, rows, width);
  load(data, shape, array, control_);
  return array;
}

Array Hdf5File::read(const std::string& key, const std::string& name) {
  if (!has(key)) {
    throw InputError(fmt::format("It has no {}.", excerpt(key)));
  }
  std::vector<std::string> datasets;
  visits_ = 0;
  findDatasets(key, 0, datasets);
  Array all;
  for (const std::string& dataset : datasets) {
    Array part =
        readDataset(dataset, dataset == key ? name : dataset.substr(key.size() + 1), false);
    if (!all.columns.empty() && !part.columns.empty() && part.rows() != all.rows()) {
      throw InputError(fmt::format("The parts of {} differ in length.", excerpt(key)));
    }
    std::ranges::move(part.columns, std::back_inserter(all.columns));
  }
  if (all.columns.empty()) {
    throw InputError(fmt::format("{} holds no numbers.", excerpt(key)));
  }
  return all;
}

std::vector<Array> Hdf5File::readAll() {
  std::vector<std::string> datasets;
  for (const std::string& member : membersOf("/")) {
    findDatasets(member, 0, datasets);
  }
  std::vector<Array> arrays;
  for (const std::string& dataset : datasets) {
    control_.reach(static_cast<double>(arrays.size()) / static_cast<double>(datasets.size()));
    arrays.push_back(readDataset(dataset, dataset, true));
  }
  return arrays;
}

}  // namespace pfqi
