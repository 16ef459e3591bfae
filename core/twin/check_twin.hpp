#pragma once

#include "core/twin/twin.hpp"
#include "core/twin/twin_check.hpp"

namespace pfqi {

/// All of a check but the logged return. The twin must have been fitted to these rows.
TwinCheck checkTwin(const Twin& twin, const Excerpt& rows, int seed, const RunControl& control);

}  // namespace pfqi
