// Highway compiles this file once for each instruction set, so its guard toggles.
#if defined(PFQI_SPLIT_SEARCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PFQI_SPLIT_SEARCH_INL
#undef PFQI_SPLIT_SEARCH_INL
#else
#define PFQI_SPLIT_SEARCH_INL
#endif

#include <array>
#include <cstddef>
#include <cstdint>

#include <hwy/highway.h>

#include "core/base/random.hpp"
#include "core/forest/grower.hpp"
#include "core/forest/grower_workspace.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfqi::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Draws one threshold for each feature of a node and picks the best.
///
/// A lane is a feature. Each lane has its own random numbers and adds up the rows in order, so the
/// result does not depend on the width of the vectors.
///
/// A split of n rows with mean target m into nL and nR rows reduces the squared error by
///   n (sL - nL m)^2 / (nL nR),   where sL is the sum of the targets on the left.
///
/// `fixedStride` is the rows' stride, or 0 where that is known only at run time.
template <std::size_t fixedStride>
class SplitSearch {
 public:
  SplitSearch(const FeatureRows& rows, std::uint32_t minLeaf, RandomStream& random)
      : features_(rows.data()), stride_(rows.stride()), minLeaf_(static_cast<float>(minLeaf)) {
    for (std::size_t feature = 0; feature < stride_; ++feature) {
      noise_[feature] = static_cast<std::uint32_t>(random.bits()) | 1;
    }
  }

  /// `Size` is an integer, or an integral constant that lets the loops unroll.
  template <class Size>
  HWY_INLINE Split best(const Sample* samples, Size size) {
    auto bestRank = hn::Set(ints, 0);
    for (std::size_t first = 0; first < stride(); first += hn::Lanes(floats)) {
      bestRank = hn::Max(bestRank, rankFeatures(first, samples, size));
    }
    bestRank = hn::MaxOfLanes(ints, bestRank);

    auto winners = hn::Zero(ints);
    for (std::size_t first = 0; first < stride(); first += hn::Lanes(floats)) {
      const auto isBest = hn::Eq(hn::Load(ints, &ranks_[first]), bestRank);
      const auto features = hn::Iota(ints, static_cast<std::int32_t>(first));
      winners = hn::Max(winners, hn::IfThenElseZero(isBest, features));
    }
    const auto feature = static_cast<std::uint32_t>(hn::GetLane(hn::MaxOfLanes(ints, winners)));
    return {feature, thresholds_[feature], static_cast<std::uint32_t>(leftSizes_[feature])};
  }

 private:
  static constexpr hn::CappedTag<float, fixedStride == 4 ? 4 : 8> floats{};
  static constexpr hn::RebindToSigned<decltype(floats)> ints{};
  static constexpr hn::RebindToUnsigned<decltype(floats)> words{};

  [[nodiscard]] std::size_t stride() const { return fixedStride != 0 ? fixedStride : stride_; }

  /// Marsaglia's xorshift.
  HWY_INLINE auto drawNoise(std::size_t first) {
    auto noise = hn::Load(words, &noise_[first]);
    noise = hn::Xor(noise, hn::ShiftLeft<13>(noise));
    noise = hn::Xor(noise, hn::ShiftRight<17>(noise));
    noise = hn::Xor(noise, hn::ShiftLeft<5>(noise));
    hn::Store(noise, words, &noise_[first]);
    return noise;
  }

  /// Tries one vector of features. A better split has a higher rank, and a forbidden one 0.
  template <class Size>
  HWY_INLINE auto rankFeatures(std::size_t first, const Sample* samples, Size size) {
    const float* features = features_ + first;
    const auto row = [&](std::size_t i)
                         HWY_ATTR { return hn::LoadU(floats, features + samples[i].offset); };

    // Rows go in pairs so that each takes half as long on the chain of dependent operations.
    auto low = row(size - 1);
    auto high = low;
    for (std::size_t i = 0; i + 1 < size; i += 2) {
      const auto a = row(i);
      const auto b = row(i + 1);
      low = hn::Min(low, hn::Min(a, b));
      high = hn::Max(high, hn::Max(a, b));
    }

    const auto noise = drawNoise(first);
    const auto fraction =
        hn::Mul(hn::ConvertTo(floats, hn::BitCast(ints, hn::ShiftRight<8>(noise))),
                hn::Set(floats, 0x1p-24F));
    auto threshold = hn::Add(low, hn::Mul(fraction, hn::Sub(high, low)));
    threshold = hn::IfThenElse(hn::Lt(threshold, high), threshold, low);  // It may round up.

    // Targets count from the first one, so that small differences survive the sums.
    const auto origin = hn::Set(floats, samples[0].target);
    const auto goesLeft = [&](std::size_t i) HWY_ATTR { return hn::Le(row(i), threshold); };
    const auto minusOneIf = [&](auto mask) HWY_ATTR {
      return hn::BitCast(ints, hn::VecFromMask(floats, mask));
    };
    auto sum = hn::Zero(floats);
    auto leftSum = hn::Zero(floats);
    auto leftSize = hn::Zero(ints);
    if (size % 2 != 0) {  // The first row is left over, and its target is 0.
      leftSize = hn::Sub(leftSize, minusOneIf(goesLeft(0)));
    }
    for (std::size_t i = size % 2; i < size; i += 2) {
      const auto a = hn::Sub(hn::Set(floats, samples[i].target), origin);
      const auto b = hn::Sub(hn::Set(floats, samples[i + 1].target), origin);
      const auto aLeft = goesLeft(i);
      const auto bLeft = goesLeft(i + 1);
      sum = hn::Add(sum, hn::Add(a, b));
      leftSum =
          hn::Add(leftSum, hn::Add(hn::IfThenElseZero(aLeft, a), hn::IfThenElseZero(bLeft, b)));
      leftSize = hn::Sub(leftSize, hn::Add(minusOneIf(aLeft), minusOneIf(bLeft)));
    }

    const auto all = hn::Set(floats, static_cast<float>(size));
    const auto left = hn::ConvertTo(floats, leftSize);
    const auto right = hn::Sub(all, left);
    const auto excess = hn::Sub(hn::Mul(leftSum, all), hn::Mul(sum, left));  // n (sL - nL m)
    const auto gain = hn::Div(hn::Mul(excess, excess), hn::Mul(left, right));
    const auto allowed =
        hn::RebindMask(ints, hn::Ge(hn::Min(left, right), hn::Set(floats, minLeaf_)));

    // The bits of a gain order as it does. The lowest are random, to break ties without favour.
    const auto tieBits = hn::Set(ints, 0xFF);
    const auto tieBreak = hn::Or(hn::And(hn::BitCast(ints, noise), tieBits), hn::Set(ints, 1));
    const auto rank =
        hn::IfThenElseZero(allowed, hn::Or(hn::AndNot(tieBits, hn::BitCast(ints, gain)), tieBreak));

    hn::Store(rank, ints, &ranks_[first]);
    hn::Store(threshold, floats, &thresholds_[first]);
    hn::Store(hn::IfThenElseZero(allowed, leftSize), ints, &leftSizes_[first]);
    return rank;
  }

  template <class Lane>
  using PerFeature = std::array<Lane, fixedStride != 0 ? fixedStride : maxFeatures>;

  alignas(64) PerFeature<std::uint32_t> noise_;
  alignas(32) PerFeature<std::int32_t> ranks_;
  alignas(32) PerFeature<float> thresholds_;
  alignas(32) PerFeature<std::int32_t> leftSizes_;
  const float* features_;
  std::size_t stride_;
  float minLeaf_;
};

}  // namespace pfqi::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
