#pragma once

#include <memory>

#include "core/batch/batch.hpp"
#include "core/experiment/experiment.hpp"
#include "core/regression/regressor.hpp"

namespace pfqi {

/// Two layers of 64 rectified units, trained by Adam with the experiment's network settings. Each
/// fit starts from the last. The batch must hold a transition.
std::unique_ptr<Regressor> makeNetworkRegressor(const Batch& batch, const Experiment& experiment);

}  // namespace pfqi
