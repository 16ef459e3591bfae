#pragma once

#include <string>
#include <vector>

#include "core/batch/batch.hpp"

namespace pfqi {

/// One sentence for each reason why this batch cannot support a good answer.
std::vector<std::string> diagnose(const Batch& batch, Layout layout);

}  // namespace pfqi
