#pragma once

#include <cstdint>
#include <vector>

#include "core/base/run_control.hpp"
#include "core/batch/batch.hpp"

namespace pfqi {

struct Cells {
  StateIndex Transition::*state;  ///< s or s'.
  std::size_t size;               ///< The most in a cell, within which they keep their order.
};

/// The transitions' positions, ordered as a k-d tree of their states would hold them. Neighbours
/// then share leaves and the paths to them, so that even large trees are read from the cache.
std::vector<std::uint32_t> spatialOrder(const Batch& batch, Cells cells, const RunControl& control);

}  // namespace pfqi
