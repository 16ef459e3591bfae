#include "core/network/layer_product.hpp"

#include <algorithm>
#include <array>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/network/layer_product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace pfqi::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 16> floats;
constexpr std::size_t lanes = hn::MaxLanes(floats);
using Vector = hn::Vec<decltype(floats)>;

/// Five rows of two vectors keep ten sums in flight, and leave AVX2 six registers for the rest.
constexpr std::size_t tileRows = 5;
using TileRows = std::array<std::size_t, tileRows>;

HWY_INLINE void finish(const LayerProduct& product, Vector sum, std::size_t row,
                       std::size_t column) {
  const std::size_t at = row * hiddenUnits + column;
  if (product.bias != nullptr) {
    sum = hn::Max(hn::Add(sum, hn::LoadU(floats, product.bias + column)), hn::Zero(floats));
  }
  if (product.gate != nullptr) {
    sum = hn::IfThenElseZero(hn::Gt(hn::LoadU(floats, product.gate + at), hn::Zero(floats)), sum);
  }
  hn::StoreU(sum, floats, product.out + at);
}

HWY_INLINE void multiplyTile(const LayerProduct& product, const TileRows& rows,
                             std::size_t column) {
  Vector first[tileRows];
  Vector second[tileRows];
  for (std::size_t row = 0; row < tileRows; ++row) {
    first[row] = second[row] = hn::Zero(floats);
  }
  const float* left = product.left;
  const float* right = product.right + column;
  for (std::size_t step = 0; step < product.depth; ++step) {
    const Vector low = hn::LoadU(floats, right);
    const Vector high = hn::LoadU(floats, right + lanes);
    for (std::size_t row = 0; row < tileRows; ++row) {
      const Vector factor = hn::Set(floats, left[rows[row] * product.rowStep]);
      first[row] = hn::MulAdd(factor, low, first[row]);
      second[row] = hn::MulAdd(factor, high, second[row]);
    }
    left += product.columnStep;
    right += hiddenUnits;
  }
#pragma GCC unroll tileRows
  for (std::size_t row = 0; row < tileRows; ++row) {
    finish(product, first[row], rows[row], column);
    finish(product, second[row], rows[row], column + lanes);
  }
}

}  // namespace

void multiplyTiles(const LayerProduct product) {
  for (std::size_t top = 0; top < product.rows; top += tileRows) {
    TileRows rows;
    for (std::size_t row = 0; row < tileRows; ++row) {
      rows[row] = std::min(top + row, product.rows - 1);  // A short last tile repeats its last row.
    }
    for (std::size_t column = 0; column < hiddenUnits; column += 2 * lanes) {
      multiplyTile(product, rows, column);
    }
  }
}

}  // namespace pfqi::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfqi {

HWY_EXPORT(multiplyTiles);

void multiply(const LayerProduct& product) {
  HWY_DYNAMIC_DISPATCH(multiplyTiles)(product);
}

}  // namespace pfqi
#endif
