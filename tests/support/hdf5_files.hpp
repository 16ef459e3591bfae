#pragma once

#include <map>
#include <string>
#include <vector>

#include <H5Cpp.h>

namespace pfqi::test {

struct Array {
  std::vector<double> values;
  std::vector<hsize_t> shape{values.size()};
};
using Arrays = std::map<std::string, Array>;

inline void writeHdf5(const std::string& path, const Arrays& arrays) {
  const H5::H5File file(path, H5F_ACC_TRUNC);
  const H5::LinkCreatPropList withGroups;
  withGroups.setCreateIntermediateGroup(true);
  for (const auto& [name, array] : arrays) {
    const H5::DataSpace space(static_cast<int>(array.shape.size()), array.shape.data());
    file.createDataSet(name, H5::PredType::IEEE_F32LE, space, {}, {}, withGroups)
        .write(array.values.data(), H5::PredType::NATIVE_DOUBLE);
  }
}

}  // namespace pfqi::test
