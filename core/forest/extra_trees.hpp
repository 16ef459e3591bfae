#pragma once

#include <memory>

#include "core/batch/batch.hpp"
#include "core/forest/forest_settings.hpp"
#include "core/regression/regressor.hpp"

namespace pfqi {

/// The batch must hold a transition.
std::unique_ptr<Regressor> makeExtraTrees(const Batch& batch, Layout layout,
                                          const ForestSettings& settings,
                                          const RunControl& control);

}  // namespace pfqi
