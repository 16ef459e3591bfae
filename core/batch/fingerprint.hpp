#pragma once

#include <cstdint>

#include "core/batch/batch.hpp"

namespace pfqi {

/// Tells one batch from another, so that a checkpoint never goes on with other data than its own.
using Fingerprint = std::uint64_t;

Fingerprint fingerprintOf(const Batch& batch);

}  // namespace pfqi
