#pragma once

#include "core/log/log_source.hpp"
#include "core/outside/session.hpp"

namespace pfqi {

/// A control with no levels of its own gets the user's levels or bins, and by default three from
/// end to end. Throws LogRefusal.
ActionSet actionsOf(const Description& description, const LogSource& reading);

}  // namespace pfqi
