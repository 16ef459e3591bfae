// Highway compiles this file once for each instruction set, so its guard toggles.
#if defined(PFQI_TWIG_GROWTH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PFQI_TWIG_GROWTH_INL
#undef PFQI_TWIG_GROWTH_INL
#else
#define PFQI_TWIG_GROWTH_INL
#endif

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

#include <hwy/highway.h>

#include "core/forest/column_kernels-inl.hpp"
#include "core/forest/grower_workspace.hpp"
#include "core/forest/split_chooser-inl.hpp"
#include "core/forest/tree_builder.hpp"
#include "core/forest/unrolling-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pfqi::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Grows the twigs of a tree: the subtrees of at most maxTwigRows rows, which hold most of its
/// nodes. A twig's rows are copied side by side, a lane being a feature, and never move again:
/// each of its nodes is just a set of them.
///
/// A loop over a handful of rows costs less than mispredicting its end. So nodes wait in a list for
/// their size, and each list is grown in one go. Every loop then has the same length as the last,
/// and the processor overlaps one node with the next.
template <std::size_t fixedWidth>
class TwigGrowth {
 public:
  using Chooser = SplitChooser<fixedWidth>;

  TwigGrowth(TwigWorkspace& workspace, Chooser& chooser, TreeBuilder& tree, std::size_t features,
             std::uint32_t minSplit)
      : workspace_(workspace),
        chooser_(chooser),
        tree_(tree),
        features_(features),
        minSplit_(minSplit) {
    for (std::uint32_t size = 1; size <= maxTwigRows; ++size) {
      listEnds_[size] = workspace.lists[size].data();
    }
  }

  /// Takes a copy of a twig's rows, and grows it now or later.
  void add(NodeColumns columns, std::uint32_t size, NodeIndex node) {
    if (rowCount_ + maxTwigRows > TwigWorkspace::capacity) {
      finish();
    }
    const std::int32_t tally = copyTargets(columns, size);
    float* values = &workspace_.features[rowCount_ * chooser_.width()];
    withConstant<fixedWidth>(features_, [&](auto features) {
      for (std::size_t row = 0; row < size; ++row, values += chooser_.width()) {
        for (std::size_t feature = 0; feature < features; ++feature) {
          values[feature] = columns.features()[feature][row];
        }
      }
    });
    *listEnds_[size]++ = {rowCount_, ~0U >> (32 - size), tally, node};
    rowCount_ += size;
  }

  /// Grows all that wait, from the largest size down, since children join the lists below.
  void finish() {
    for (std::uint32_t size = maxTwigRows; size > unrolledSize; --size) {
      growList(size);
    }
    growUnrolledLists<unrolledSize>();
    rowCount_ = 0;
  }

 private:
  static constexpr std::uint32_t unrolledSize = 8;
  static constexpr typename Chooser::Floats floats{};
  static constexpr typename Chooser::Ints ints{};
  static constexpr auto bitOfRow = [] {
    std::array<std::int32_t, maxTwigRows> bits{};
    for (std::size_t row = 0; row < bits.size(); ++row) {
      bits[row] = static_cast<std::int32_t>(1U << row);
    }
    return bits;
  }();

  /// Copies the rows' numbers and tallies, and returns the twig's. It works on maxTwigRows rows
  /// whatever the size, which is quicker than a loop of unknown length.
  HWY_INLINE std::int32_t copyTargets(NodeColumns columns, std::uint32_t size) {
    const hn::CappedTag<float, 16> wide;
    const hn::RebindToSigned<decltype(wide)> wideInts;
    const auto present = [&](std::size_t row) HWY_ATTR {
      return hn::Lt(hn::Iota(wide, static_cast<float>(row)),
                    hn::Set(wide, static_cast<float>(size)));
    };
    const auto targets = [&](std::size_t row) HWY_ATTR {
      return hn::IfThenElse(present(row), hn::LoadU(wide, columns.targets() + row),
                            hn::Set(wide, columns.targets()[0]));
    };
    auto low = targets(0);
    auto high = low;
    for (std::size_t row = hn::Lanes(wide); row < maxTwigRows; row += hn::Lanes(wide)) {
      low = hn::Min(low, targets(row));
      high = hn::Max(high, targets(row));
    }
    const TargetGrid grid(hn::GetLane(hn::MinOfLanes(wide, low)),
                          hn::GetLane(hn::MaxOfLanes(wide, high)));

    auto total = hn::Zero(wideInts);
    for (std::size_t row = 0; row < maxTwigRows; row += hn::Lanes(wide)) {
      const auto tallies = talliesOf(wide, targets(row), grid);
      total = addIf(hn::RebindMask(wideInts, present(row)), total, tallies);
      hn::StoreU(tallies, wideInts, &workspace_.tallies[rowCount_ + row]);
      hn::StoreU(hn::NearestInt(hn::LoadU(wide, columns.rows() + row)), wideInts,
                 &workspace_.rows[rowCount_ + row]);
    }
    return hn::GetLane(hn::SumOfLanes(wideInts, total));
  }

  template <std::uint32_t size>
  void growUnrolledLists() {
    if constexpr (size > 0) {
      growList(std::integral_constant<std::uint32_t, size>());
      growUnrolledLists<size - 1>();
    }
  }

  /// `Size` is an integer, or an integral constant that lets the loops unroll.
  template <class Size>
  HWY_NOINLINE void growList(Size size) {
    TwigNode* nodes = workspace_.lists[size].data();
    const std::span list(nodes, std::exchange(listEnds_[size], nodes));
    std::size_t ending = list.size();
    if (size >= minSplit_) {
      TwigSplit* splits = workspace_.splits.data();
      std::size_t splitting = 0;
      for (std::size_t i = 0; i < list.size(); ++i) {
        splits[i] = bestSplit(list[i], size);
      }
      ending = 0;
      for (std::size_t i = 0; i < list.size(); ++i) {  // Sorts them without a branch.
        const TwigSplit split = splits[i];
        splits[splitting] = split;
        list[ending] = split.whole;
        splitting += split.allowed ? 1 : 0;
        ending += split.allowed ? 0 : 1;
      }
      for (const TwigSplit& split : std::span(splits, splitting)) {
        makeSplit(split, size);
      }
    }
    for (const TwigNode& node : list.first(ending)) {
      makeLeaf(node, size);
    }
  }

  template <class Size, class Visit>
  static HWY_INLINE void forEachRow(std::uint32_t members, Size size, Visit visit) {
    for (std::uint32_t i = 0; i < size; ++i, members &= members - 1) {
      visit(hwy::Num0BitsBelowLS1Bit_Nonzero32(members));
    }
  }

  template <class Size>
  HWY_INLINE TwigSplit bestSplit(const TwigNode node, Size size) {
    const std::size_t width = chooser_.width();
    const std::int32_t* tallies = &workspace_.tallies[node.firstRow];
    const auto all = hn::Set(floats, static_cast<float>(size));
    const auto sum =
        hn::ConvertTo(floats, hn::ShiftRight<tallyCountBits>(hn::Set(ints, node.tally)));

    for (std::size_t first = 0; first < width; first += Chooser::lanes) {
      const float* values = &workspace_.features[node.firstRow * width + first];
      auto low = hn::Set(floats, featureLimit);
      auto high = hn::Set(floats, -featureLimit);
      forEachRow(node.members, size, [&](std::size_t row) HWY_ATTR {
        low = hn::Min(low, hn::Load(floats, values + row * width));
        high = hn::Max(high, hn::Load(floats, values + row * width));
      });
      const auto threshold = chooser_.draw(first, low, high);

      auto tally = hn::Zero(ints);
      auto members = hn::Zero(ints);
      forEachRow(node.members, size, [&](std::size_t row) HWY_ATTR {
        const auto left =
            hn::RebindMask(ints, hn::Ge(threshold, hn::Load(floats, values + row * width)));
        tally = addIf(left, tally, hn::Set(ints, tallies[row]));
        members = addIf(left, members, hn::Set(ints, bitOfRow[row]));
      });
      hn::Store(tally, ints, &leftTallies_[first]);
      hn::Store(members, ints, &leftMembers_[first]);

      const auto left = hn::ConvertTo(floats, hn::And(tally, hn::Set(ints, tallyCountMask)));
      const auto leftSum = hn::ConvertTo(floats, hn::ShiftRight<tallyCountBits>(tally));
      chooser_.rate(first, left, hn::Sub(all, left),
                    hn::Sub(hn::Mul(leftSum, all), hn::Mul(sum, left)));
    }

    const auto [feature, allowed] = chooser_.choose();
    return {node,
            static_cast<std::uint32_t>(leftMembers_[feature]),
            leftTallies_[feature],
            chooser_.thresholds()[feature],
            static_cast<std::uint16_t>(feature),
            allowed};
  }

  template <class Size>
  HWY_INLINE void makeSplit(const TwigSplit& split, Size size) {
    const TwigNode whole = split.whole;
    const NodeIndex left = tree_.split(whole.node, split.feature, split.threshold);
    const auto leftSize = static_cast<std::uint32_t>(split.leftTally & tallyCountMask);
    *listEnds_[leftSize]++ = {whole.firstRow, split.leftMembers, split.leftTally, left};
    *listEnds_[size - leftSize]++ = {whole.firstRow, whole.members - split.leftMembers,
                                     whole.tally - split.leftTally, left + 1};
  }

  template <class Size>
  HWY_INLINE void makeLeaf(const TwigNode node, Size size) {
    const LeafIndex leaf = tree_.leaf(node.node, size);
    const std::int32_t* rows = &workspace_.rows[node.firstRow];
    forEachRow(node.members, size, [&](std::size_t row) { tree_.place(rows[row], leaf); });
  }

  TwigWorkspace& workspace_;
  Chooser& chooser_;
  TreeBuilder& tree_;
  std::size_t features_;
  std::uint32_t minSplit_;
  std::uint32_t rowCount_ = 0;
  std::array<TwigNode*, maxTwigRows + 1> listEnds_{};
  typename Chooser::template PerFeature<std::int32_t> leftTallies_{};
  typename Chooser::template PerFeature<std::int32_t> leftMembers_{};
};

}  // namespace pfqi::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
