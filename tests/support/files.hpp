#pragma once

#include <fstream>
#include <string>
#include <string_view>

#include <QTemporaryDir>
#include <QTest>

namespace pfqi::test {

/// A folder of files for one test.
class Files {
 public:
  [[nodiscard]] std::string path(const std::string& name) const {
    return folder_.path().toStdString() + '/' + name;
  }

  /// Returns the path.
  std::string write(std::string_view text, const std::string& name = "file.csv") const {
    std::ofstream(path(name), std::ios::binary) << text;
    return path(name);
  }

 private:
  QTemporaryDir folder_;
};

/// A file in the folder that PFQI_PUBLIC_DATA names, which holds `prices`, `logs` and `hdf5`.
inline std::string publicFile(const std::string& name) {
  return qgetenv("PFQI_PUBLIC_DATA").toStdString() + '/' + name;
}

}  // namespace pfqi::test

#define SKIP_WITHOUT_PUBLIC_DATA()                       \
  if (qEnvironmentVariableIsEmpty("PFQI_PUBLIC_DATA")) { \
    QSKIP("PFQI_PUBLIC_DATA is not set");                \
  }
