#pragma once

#include <cstddef>

namespace pfqi {

inline constexpr std::size_t hiddenUnits = 64;

/// out = left x right, where `right` and `out` are row-major with hiddenUnits columns. Every
/// product in training has this form.
struct LayerProduct {
  /// Element (i, j) is left[i * rowStep + j * columnStep], so a transpose costs nothing.
  const float* left = nullptr;
  std::size_t rowStep = 0;
  std::size_t columnStep = 1;
  std::size_t rows = 0;
  std::size_t depth = 0;
  const float* right = nullptr;
  float* out = nullptr;

  /// If set, a row to add to each of the product's, before negative sums become 0.
  const float* bias = nullptr;
  /// If set, shaped as `out`, which becomes 0 wherever this is.
  const float* gate = nullptr;
};

/// Uses fused multiply-adds where the processor has them, so its last bits depend on that.
void multiply(const LayerProduct& product);

}  // namespace pfqi
