// Highway compiles this file once for each instruction set, so its guard toggles.
#if defined(PFQI_SPLIT_CHOOSER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PFQI_SPLIT_CHOOSER_INL
#undef PFQI_SPLIT_CHOOSER_INL
#else
#define PFQI_SPLIT_CHOOSER_INL
#endif

#include <array>
#include <cstddef>
#include <cstdint>

#include <hwy/highway.h>

#include "core/base/random.hpp"
#include "core/forest/grower_workspace.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfqi::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// The rule of extra-trees: one random threshold for each feature, and the best of them wins.
///
/// A split of n rows with mean target m into nL and nR rows reduces the squared error by
///   n (sL - nL m)^2 / (nL nR),   where sL is the sum of the targets on the left.
///
/// A lane is a feature, with random numbers of its own, so the vectors' width changes nothing.
/// `fixedWidth` is the padded number of features, or 0 where that is known only at run time.
template <std::size_t fixedWidth>
class SplitChooser {
 public:
  using Floats = hn::CappedTag<float, fixedWidth != 0 ? fixedWidth : 16>;
  using Ints = hn::RebindToSigned<Floats>;
  static constexpr std::size_t lanes = hn::MaxLanes(Floats());

  template <class Lane>
  struct alignas(lanes * sizeof(Lane)) PerFeature
      : std::array<Lane, fixedWidth != 0 ? fixedWidth : maxFeatures> {};

  /// One node's splits, a feature each.
  struct Candidates {
    PerFeature<float> thresholds;
    /// Higher is better, and 0 is not allowed. Until they are rated, their luck in a tie.
    PerFeature<std::int32_t> ranks;
  };

  struct Choice {
    std::uint32_t feature;
    bool allowed;  ///< False if every split leaves too few rows on one side.
  };

  SplitChooser(std::size_t features, std::uint32_t minLeaf, RandomStream& random)
      : width_((features + lanes - 1) / lanes * lanes),
        stride_(GrowerWorkspace::width(features)),
        minLeaf_(static_cast<float>(minLeaf)) {
    for (std::size_t feature = 0; feature < width(); ++feature) {
      noise_[feature] = static_cast<std::uint32_t>(random.bits()) | 1;
    }
  }

  /// The features, rounded up to whole vectors.
  [[nodiscard]] std::size_t width() const { return fixedWidth != 0 ? fixedWidth : width_; }
  /// Between the rows of a twig.
  [[nodiscard]] std::size_t stride() const { return fixedWidth != 0 ? fixedWidth : stride_; }

  /// Draws from [low, high) for the vector of features that starts at `first`.
  HWY_INLINE void draw(Candidates& candidates, std::size_t first, hn::Vec<Floats> low,
                       hn::Vec<Floats> high) {
    auto noise = hn::Load(words, &noise_[first]);  // Marsaglia's xorshift.
    noise = hn::Xor(noise, hn::ShiftLeft<13>(noise));
    noise = hn::Xor(noise, hn::ShiftRight<17>(noise));
    noise = hn::Xor(noise, hn::ShiftLeft<5>(noise));
    hn::Store(noise, words, &noise_[first]);

    const auto steps = hn::ConvertTo(floats, hn::BitCast(ints, hn::ShiftRight<8>(noise)));
    const auto fraction = hn::Mul(steps, hn::Set(floats, 0x1p-24F));
    const auto drawn = hn::Add(low, hn::Mul(fraction, hn::Sub(high, low)));
    const auto threshold = hn::IfThenElse(hn::Lt(drawn, high), drawn, low);  // It may round up.
    hn::Store(threshold, floats, &candidates.thresholds[first]);
    hn::Store(hn::BitCast(ints, noise), ints, &candidates.ranks[first]);
  }

  /// `excess` is sL - nL m, times any constant.
  HWY_INLINE void rate(Candidates& candidates, std::size_t first, hn::Vec<Floats> left,
                       hn::Vec<Floats> right, hn::Vec<Floats> excess) const {
    const auto gain = hn::Div(hn::Mul(excess, excess), hn::Mul(left, right));
    const auto allowed = hn::Ge(hn::Min(left, right), hn::Set(floats, minLeaf_));
    // The bits of a gain order as it does. The lowest turn random, to break ties without favour.
    const auto tieBits = hn::Set(ints, 0xFF);
    const auto luck = hn::And(hn::Load(ints, &candidates.ranks[first]), tieBits);
    const auto rank = hn::Add(hn::Or(hn::BitCast(ints, gain), tieBits), luck);
    hn::Store(hn::IfThenElseZero(hn::RebindMask(ints, allowed), rank), ints,
              &candidates.ranks[first]);
  }

  /// The first of the best, once every feature has been rated.
  [[nodiscard]] HWY_INLINE Choice choose(const Candidates& candidates) const {
    const auto ranksAt = [&](std::size_t first)
                             HWY_ATTR { return hn::Load(ints, &candidates.ranks[first]); };
    auto best = ranksAt(0);
    for (std::size_t first = lanes; first < width(); first += lanes) {
      best = hn::Max(best, ranksAt(first));
    }
    best = hn::MaxOfLanes(ints, best);
    const bool allowed = hn::GetLane(best) != 0;

    if constexpr (fixedWidth == lanes) {
      const auto feature = hn::FindKnownFirstTrue(ints, hn::Eq(ranksAt(0), best));
      return {static_cast<std::uint32_t>(feature), allowed};
    }
    auto feature = hn::Set(ints, static_cast<std::int32_t>(maxFeatures));
    for (std::size_t first = width(); first > 0;) {
      first -= lanes;
      const auto features = hn::Add(hn::Iota(ints, 0), hn::Set(ints, std::int32_t(first)));
      feature = hn::IfThenElse(hn::Eq(ranksAt(first), best), features, feature);
    }
    return {static_cast<std::uint32_t>(hn::GetLane(hn::MinOfLanes(ints, feature))), allowed};
  }

 private:
  static constexpr Floats floats{};
  static constexpr Ints ints{};
  static constexpr hn::RebindToUnsigned<Floats> words{};

  PerFeature<std::uint32_t> noise_;
  std::size_t width_;
  std::size_t stride_;
  float minLeaf_;
};

}  // namespace pfqi::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
