#pragma once

#include <string_view>
#include <vector>

#include <QString>

namespace pfqi {

/// A log that is built into the program.
struct SampleLog {
  QString title;
  std::string_view file;
  std::string_view text;
  double stepSeconds = 0;
};

std::vector<SampleLog> sampleLogs();

}  // namespace pfqi
