// Highway compiles this file once for each instruction set, so its guard toggles.
#if defined(PFQI_COLUMN_KERNELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PFQI_COLUMN_KERNELS_INL
#undef PFQI_COLUMN_KERNELS_INL
#else
#define PFQI_COLUMN_KERNELS_INL
#endif

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include <hwy/highway.h>

#include "core/forest/grower_workspace.hpp"
#include "core/forest/lane_sets-inl.hpp"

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

/// Each row's own Tally.
template <class Floats>
HWY_INLINE auto talliesOf(Floats floats, hn::Vec<Floats> targets, TargetGrid grid) {
  const hn::RebindToSigned<Floats> ints;
  const auto above = hn::Sub(targets, hn::Set(floats, grid.origin));
  // Adding 2^23 leaves the rounded value in the low bits, and the shift drops the exponent.
  const auto biased =
      hn::Add(hn::Mul(above, hn::Set(floats, grid.scale)), hn::Set(floats, 0x1p23F));
  return hn::Or(hn::ShiftLeft<tallyCountBits>(hn::BitCast(ints, biased)), hn::Set(ints, 1));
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
      const auto values = hn::LoadU(floats, columns[column] + row);
      lows[column] = hn::Min(values, lows[column]);  // In this order they share one load.
      highs[column] = hn::Max(values, highs[column]);
    }
  }
  for (std::size_t column = 0; column < count; ++column) {
    low[column] = hn::GetLane(hn::MinOfLanes(floats, lows[column]));
    high[column] = hn::GetLane(hn::MaxOfLanes(floats, highs[column]));
  }
}

/// For `count` features, counts the rows at or below the threshold (nL) and finds n (sL - nL m).
template <std::size_t count>
HWY_INLINE void tallyLeft(ColumnView features, const float* targets, TargetGrid grid,
                          std::size_t rows, const float* thresholds, float* leftSizes,
                          float* excesses) {
  const hn::CappedTag<float, 16> floats;
  const hn::RebindToSigned<decltype(floats)> ints;
  constexpr std::size_t blockSize = tallyCountMask / 16 * 16;
  struct Total {
    std::int64_t sum = 0;
    std::int64_t rows = 0;
  };
  const auto carry = [&](hn::Vec<decltype(ints)> lanes, Total& total) HWY_ATTR {
    const hn::RebindToUnsigned<decltype(ints)> words;
    const Tally tally = hn::GetLane(hn::SumOfLanes(words, hn::BitCast(words, lanes)));
    total.sum += tally >> tallyCountBits;
    total.rows += tally & tallyCountMask;
  };

  Total all;
  std::array<Total, count> lefts;
  for (std::size_t row = 0; row < rows;) {
    auto blockAll = hn::Zero(ints);
    decltype(blockAll) blockLefts[count];
    for (auto& left : blockLefts) {
      left = hn::Zero(ints);
    }
    const auto own = [&]() HWY_ATTR {
      return talliesOf(floats, hn::LoadU(floats, targets + row), grid);
    };
    const auto add = [&](auto tallies) HWY_ATTR {
      blockAll = hn::Add(blockAll, tallies);
      for (std::size_t feature = 0; feature < count; ++feature) {
        const auto left = hn::Ge(hn::Set(floats, thresholds[feature]),
                                 hn::LoadU(floats, features[feature] + row));
        blockLefts[feature] = addIf(hn::RebindMask(ints, left), blockLefts[feature], tallies);
      }
      row += hn::Lanes(floats);
    };
    const std::size_t end = std::min(rows, row + blockSize);
    while (row + hn::Lanes(floats) < end) {
      add(own());
    }
    add(hn::IfThenElseZero(hn::FirstN(ints, end - row), own()));

    carry(blockAll, all);
    for (std::size_t feature = 0; feature < count; ++feature) {
      carry(blockLefts[feature], lefts[feature]);
    }
  }

  // The products stay below 2^16 n^2, which fits for the largest batch.
  for (std::size_t feature = 0; feature < count; ++feature) {
    const Total left = lefts[feature];
    leftSizes[feature] = static_cast<float>(left.rows);
    excesses[feature] = static_cast<float>(left.sum * all.rows - all.sum * left.rows);
  }
}

/// Lists the rows that stand on the wrong side of `leftSize` for their value: the first half of the
/// list belongs on the right, and the second on the left. `room` needs a vector to spare.
HWY_INLINE std::span<const std::int32_t> findMisplaced(const float* values, std::size_t rows,
                                                       float threshold, std::size_t leftSize,
                                                       std::int32_t* room) {
  const hn::CappedTag<float, 16> floats;
  const hn::RebindToSigned<decltype(floats)> ints;
  const auto firstRight = hn::Set(ints, static_cast<std::int32_t>(leftSize));
  auto positions = hn::Iota(ints, 0);
  std::int32_t* end = room;
  std::size_t row = 0;
  const auto misplaced = [&]() HWY_ATTR {
    const auto belongsLeft = hn::Ge(hn::Set(floats, threshold), hn::LoadU(floats, values + row));
    return hn::Xor(hn::RebindMask(ints, belongsLeft), hn::Lt(positions, firstRight));
  };
  const auto list = [&](auto wanted) HWY_ATTR {
    appendLanes(ints, positions, wanted, end);
    positions = hn::Add(positions, hn::Set(ints, hn::Lanes(ints)));
    row += hn::Lanes(ints);
  };
  while (row + hn::Lanes(ints) < rows) {
    list(misplaced());
  }
  list(hn::And(misplaced(), hn::FirstN(ints, rows - row)));
  return {room, end};
}

/// Swaps the two halves of a list of rows, in `count` columns. At most a quarter of a node's rows
/// need a swap, which costs less than storing them all as unaligned vectors.
template <std::size_t count>
HWY_NOINLINE void swapRows(ColumnView columns, std::span<const std::int32_t> misplaced) {
  const std::size_t pairs = misplaced.size() / 2;
  for (std::size_t pair = 0; pair < pairs; ++pair) {
    float* left = columns.first + misplaced[pair];
    float* right = columns.first + misplaced[pairs + pair];
    for (std::size_t offset = 0, column = 0; column < count; ++column, offset += columns.stride) {
      // As integers, which processors store at twice the rate.
      std::uint32_t first = 0;
      std::uint32_t second = 0;
      std::memcpy(&first, left + offset, sizeof first);
      std::memcpy(&second, right + offset, sizeof second);
      std::memcpy(left + offset, &second, sizeof second);
      std::memcpy(right + offset, &first, sizeof first);
    }
  }
}

}  // namespace pfqi::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
