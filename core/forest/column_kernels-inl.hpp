// Highway compiles this file once for each instruction set, so its guard toggles.
#if defined(PFQI_COLUMN_KERNELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PFQI_COLUMN_KERNELS_INL
#undef PFQI_COLUMN_KERNELS_INL
#else
#define PFQI_COLUMN_KERNELS_INL
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <hwy/highway.h>

#include "core/forest/grower_workspace.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfqi::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// The three passes over a large node, in which a lane is a row. They use only comparisons and
// integer sums, so the vectors' width changes nothing. Each handles several columns in one loop.

template <class Mask, class Vector>
HWY_INLINE Vector addIf(Mask mask, Vector sum, Vector value) {
  // AVX-512 has the first form as one instruction; elsewhere its blend costs more than the second.
  return HWY_TARGET <= HWY_AVX3 ? hn::IfThenElse(mask, hn::Add(sum, value), sum)
                                : hn::Add(sum, hn::IfThenElseZero(mask, value));
}

template <class Floats>
HWY_INLINE auto onGrid(Floats floats, hn::Vec<Floats> targets, TargetGrid grid) {
  const auto above = hn::Sub(targets, hn::Set(floats, grid.origin));
  // Adding 2^23 leaves the rounded value in the low bits, with no conversion to check for overflow.
  const auto bias = hn::Set(floats, 0x1p23F);
  const auto biased = hn::Add(hn::Mul(above, hn::Set(floats, grid.scale)), bias);
  return hn::BitCast(hn::RebindToSigned<Floats>(), hn::Xor(biased, bias));
}

/// The lowest and highest value of `count` columns, which have at least one vector of rows.
template <std::size_t count>
HWY_INLINE void findBounds(ColumnView columns, std::size_t rows, float* low, float* high) {
  const hn::CappedTag<float, 16> floats;
  const std::size_t last = rows - hn::Lanes(floats);
  hn::Vec<decltype(floats)> lows[count];
  hn::Vec<decltype(floats)> highs[count];
  for (std::size_t column = 0; column < count; ++column) {
    lows[column] = highs[column] = hn::LoadU(floats, columns[column] + last);
  }
  for (std::size_t row = 0; row < last; row += hn::Lanes(floats)) {
    for (std::size_t column = 0; column < count; ++column) {
      const auto values = hn::Load(floats, columns[column] + row);
      lows[column] = hn::Min(lows[column], values);
      highs[column] = hn::Max(highs[column], values);
    }
  }
  for (std::size_t column = 0; column < count; ++column) {
    low[column] = hn::GetLane(hn::MinOfLanes(floats, lows[column]));
    high[column] = hn::GetLane(hn::MaxOfLanes(floats, highs[column]));
  }
}

/// For `count` features, counts the rows at or below the threshold (nL) and finds sL - nL m.
template <std::size_t count>
HWY_INLINE void tallyLeft(ColumnView features, const float* targets, TargetGrid grid,
                          std::size_t rows, const float* thresholds, float* leftSizes,
                          float* excesses) {
  const hn::CappedTag<float, 16> floats;
  const hn::RebindToSigned<decltype(floats)> ints;
  // The sum of a block's targets fits in 32 bits.
  constexpr std::size_t blockSize = (std::size_t{1} << 31) / TargetGrid::limit / 2;

  std::array<std::int64_t, count> leftSums{};
  std::array<std::int64_t, count> leftCounts{};
  std::int64_t sum = 0;
  for (std::size_t row = 0; row < rows;) {
    auto blockSum = hn::Zero(ints);
    decltype(blockSum) sums[count];
    decltype(blockSum) counts[count];
    for (std::size_t feature = 0; feature < count; ++feature) {
      sums[feature] = counts[feature] = hn::Zero(ints);
    }
    const auto add = [&](auto present) HWY_ATTR {
      const auto target = hn::IfThenElseZero(hn::RebindMask(ints, present),
                                             onGrid(floats, hn::Load(floats, targets + row), grid));
      blockSum = hn::Add(blockSum, target);
      for (std::size_t feature = 0; feature < count; ++feature) {
        const auto values = hn::Load(floats, features[feature] + row);
        const auto left = hn::RebindMask(
            ints, hn::And(present, hn::Le(values, hn::Set(floats, thresholds[feature]))));
        sums[feature] = addIf(left, sums[feature], target);
        counts[feature] = addIf(left, counts[feature], hn::Set(ints, 1));
      }
      row += hn::Lanes(floats);
    };
    const std::size_t end = std::min(rows, row + blockSize);
    while (row + hn::Lanes(floats) < end) {
      add(hn::FirstN(floats, hn::Lanes(floats)));
    }
    add(hn::FirstN(floats, end - row));

    sum += hn::GetLane(hn::SumOfLanes(ints, blockSum));
    for (std::size_t feature = 0; feature < count; ++feature) {
      leftSums[feature] += hn::GetLane(hn::SumOfLanes(ints, sums[feature]));
      leftCounts[feature] += hn::GetLane(hn::SumOfLanes(ints, counts[feature]));
    }
  }

  const double mean = static_cast<double>(sum) / static_cast<double>(rows);
  for (std::size_t feature = 0; feature < count; ++feature) {
    const auto leftSize = static_cast<double>(leftCounts[feature]);
    leftSizes[feature] = static_cast<float>(leftSize);
    excesses[feature] =
        static_cast<float>(static_cast<double>(leftSums[feature]) - leftSize * mean);
  }
}

/// For each set of lanes, the order that puts the others first and then these, last one first.
template <std::size_t lanes>
alignas(64) constexpr auto partitionOrders = [] {
  std::array<std::array<std::int32_t, lanes>, 1 << lanes> orders{};
  for (std::size_t set = 0; set < orders.size(); ++set) {
    std::size_t front = 0;
    std::size_t back = lanes;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      orders[set][(set >> lane & 1) != 0 ? --back : front++] = static_cast<std::int32_t>(lane);
    }
  }
  return orders;
}();

/// Moves the rows on one side of a threshold, in reverse order, to just before `movedEnd`, and
/// closes up the others. Up to a vector before the moved rows and after the node is overwritten.
/// One shuffle and two stores do this several times as fast as CompressStore does without AVX-512.
template <class Count>
HWY_NOINLINE void partition(ColumnView columns, Count count, std::size_t rows, std::size_t column,
                            float threshold, bool moveLeft, std::size_t movedEnd) {
  const hn::CappedTag<float, 8> floats;
  constexpr std::size_t lanes = hn::MaxLanes(floats);
  constexpr unsigned allLanes = (1U << lanes) - 1;
  const unsigned flip = moveLeft ? 0 : allLanes;
  const std::size_t tested = column * columns.stride;

  const float* from = columns.first;
  const float* const end = from + rows;
  float* kept = columns.first;
  float* moved = columns.first + movedEnd - lanes;
  const auto sortVector = [&](unsigned present) HWY_ATTR {
    std::array<std::uint8_t, 8> left{};
    hn::StoreMaskBits(floats, hn::Ge(hn::Set(floats, threshold), hn::Load(floats, from + tested)),
                      left.data());
    const unsigned moving = (left[0] ^ flip) & present;
    const auto order = hn::SetTableIndices(floats, partitionOrders<lanes>[moving].data());
    for (std::size_t i = 0; i < count; ++i) {
      const auto sorted = hn::TableLookupLanes(hn::Load(floats, from + i * columns.stride), order);
      hn::StoreU(sorted, floats, kept + i * columns.stride);
      hn::StoreU(sorted, floats, moved + i * columns.stride);
    }
    const std::size_t movers = hwy::PopCount(moving);
    kept += lanes - movers;
    moved -= movers;
    from += lanes;
  };
  while (from + lanes < end) {
    sortVector(allLanes);
  }
  sortVector(allLanes >> (from + lanes - end));
}

}  // namespace pfqi::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
