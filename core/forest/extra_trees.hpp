#pragma once

#include <memory>

#include "core/batch/batch.hpp"
#include "core/experiment/experiment.hpp"
#include "core/regression/regressor.hpp"

namespace pfqi {

/// Extra-trees with the experiment's forest settings. The batch must hold a transition.
std::unique_ptr<Regressor> makeExtraTrees(const Batch& batch, const Experiment& experiment,
                                          const RunControl& control);

}  // namespace pfqi
