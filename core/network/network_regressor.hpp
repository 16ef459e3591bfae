#pragma once

#include <memory>

#include "core/batch/batch.hpp"
#include "core/network/network_settings.hpp"
#include "core/regression/regressor.hpp"

namespace pfqi {

/// Two layers of 64 rectified units, trained by Adam. Each
/// fit starts from the last. The batch must hold a transition.
std::unique_ptr<Regressor> makeNetworkRegressor(const Batch& batch, Layout layout,
                                                const NetworkSettings& settings);

}  // namespace pfqi
