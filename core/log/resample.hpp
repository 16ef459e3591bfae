#pragma once

#include "core/log/sheet.hpp"

namespace pfqi {

/// Puts each episode on an even grid of times, on which every column keeps its latest value.
void resample(Sheet& sheet);

}  // namespace pfqi
