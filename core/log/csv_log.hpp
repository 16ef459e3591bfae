#pragma once

#include "core/base/read_control.hpp"
#include "core/experiment/inputs.hpp"
#include "core/log/log.hpp"
#include "core/log/roles.hpp"

// Failures are InputErrors that name the place, but not the file.

namespace pfqi {

LogPreview previewCsvLog(const Inputs& inputs);
Log readCsvLog(const Inputs& inputs, ReadControl& control);

}  // namespace pfqi
