#pragma once

#include <memory>

#include "core/log/log.hpp"
#include "core/simulator/environment.hpp"

namespace pfqi {

/// Makes simulators that go through the logged episodes whatever they are told to do, and draw the
/// action that they were given beside the logged one. A stream's index chooses the episode.
decltype(Environment::makeSimulator) replayMaker(std::shared_ptr<const Log> log);

}  // namespace pfqi
