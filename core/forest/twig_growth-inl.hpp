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

HWY_BEFORE_NAMESPACE();
namespace pfqi::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Grows the twigs of a tree: the subtrees of at most maxTwigRows rows, which hold most of its
/// nodes. A twig's rows are copied side by side, a lane being a feature, and never move again:
/// each of its nodes is just a set of them.
///
/// A loop over a handful of rows costs less than mispredicting its end. So nodes wait in a list for
/// their size, and each list is grown in one go. Every loop then has the same length as the last,
/// and as a few nodes go through each pass together, the processor overlaps one with the next.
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
    copyFeatures(columns.features(), size);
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
  /// For each feature, what a node's candidate would send left.
  struct Trial {
    typename Chooser::Candidates candidates;
    typename Chooser::template PerFeature<std::int32_t> leftTallies;
    typename Chooser::template PerFeature<std::int32_t> leftMembers;
  };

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

  /// Turns the columns into rows, in squares of four by four.
  HWY_INLINE void copyFeatures(ColumnView columns, std::uint32_t size) {
    constexpr std::size_t side = 4;
    const hn::CappedTag<float, side> narrow;
    const std::size_t stride = chooser_.stride();
    const std::size_t features = features_;
    float* values = &workspace_.features[rowCount_ * stride];
    for (std::size_t row = 0; row < size; row += hn::Lanes(narrow)) {
      for (std::size_t first = 0; first < (fixedWidth != 0 ? fixedWidth : features);
           first += side) {
        const auto column = [&](std::size_t feature) HWY_ATTR {
          return feature < features ? hn::LoadU(narrow, columns[feature] + row) : hn::Zero(narrow);
        };
        std::array<float, side * side> square;
        hn::StoreInterleaved4(column(first), column(first + 1), column(first + 2),
                              column(first + 3), narrow, square.data());
        for (std::size_t i = 0; i < hn::Lanes(narrow); ++i) {
          std::copy_n(&square[i * side], side, values + (row + i) * stride + first);
        }
      }
    }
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
    std::span ending(nodes, std::exchange(listEnds_[size], nodes));
    if (size >= minSplit_) {
      const std::span<const TwigSplit> splits = chooseSplits(ending, size);
      for (const TwigSplit& split : splits) {
        makeSplit(split, size);
      }
      ending = ending.first(ending.size() - splits.size());
    }
    for (const TwigNode& node : ending) {
      makeLeaf(node, size);
    }
  }

  /// Moves the nodes that allow no split to the front of the list, without a branch.
  template <class Size>
  HWY_INLINE std::span<const TwigSplit> chooseSplits(std::span<TwigNode> list, Size size) {
    TwigSplit* splits = workspace_.splits.data();
    std::size_t splitting = 0;
    for (std::size_t first = 0; first < list.size(); first += trials_.size()) {
      const std::span group = list.subspan(first, std::min(trials_.size(), list.size() - first));
      for (std::size_t i = 0; i < group.size(); ++i) {
        draw(group[i], size, trials_[i]);
      }
      for (std::size_t i = 0; i < group.size(); ++i) {
        tally(group[i], size, trials_[i]);
      }
      for (std::size_t i = 0; i < group.size(); ++i) {
        rate(group[i], size, trials_[i]);
      }
      for (std::size_t i = 0; i < group.size(); ++i) {
        const TwigNode node = group[i];
        const Trial& trial = trials_[i];
        const auto [feature, allowed] = chooser_.choose(trial.candidates);
        splits[splitting] = {node, static_cast<std::uint32_t>(trial.leftMembers[feature]),
                             trial.leftTallies[feature], trial.candidates.thresholds[feature],
                             feature};
        list[first + i - splitting] = node;
        splitting += allowed ? 1 : 0;
      }
    }
    return {splits, splitting};
  }

  template <class Size, class Visit>
  static HWY_INLINE void forEachRow(std::uint32_t members, Size size, Visit visit) {
    for (std::uint32_t i = 0; i < size; ++i, members &= members - 1) {
      visit(hwy::Num0BitsBelowLS1Bit_Nonzero32(members));
    }
  }

  template <class Size>
  HWY_INLINE void draw(const TwigNode node, Size size, Trial& trial) {
    const std::size_t stride = chooser_.stride();
    for (std::size_t first = 0; first < chooser_.width(); first += Chooser::lanes) {
      const float* values = &workspace_.features[node.firstRow * stride + first];
      auto low = hn::Set(floats, featureLimit);
      auto high = hn::Set(floats, -featureLimit);
      forEachRow(node.members, size, [&](std::size_t row) HWY_ATTR {
        low = hn::Min(low, hn::Load(floats, values + row * stride));
        high = hn::Max(high, hn::Load(floats, values + row * stride));
      });
      chooser_.draw(trial.candidates, first, low, high);
    }
  }

  template <class Size>
  HWY_INLINE void tally(const TwigNode node, Size size, Trial& trial) const {
    const std::size_t stride = chooser_.stride();
    const std::int32_t* tallies = &workspace_.tallies[node.firstRow];
    for (std::size_t first = 0; first < chooser_.width(); first += Chooser::lanes) {
      const float* values = &workspace_.features[node.firstRow * stride + first];
      const auto threshold = hn::Load(floats, &trial.candidates.thresholds[first]);
      auto sum = hn::Zero(ints);
      auto members = hn::Zero(ints);
      forEachRow(node.members, size, [&](std::size_t row) HWY_ATTR {
        const auto left =
            hn::RebindMask(ints, hn::Ge(threshold, hn::Load(floats, values + row * stride)));
        sum = hn::Add(sum, hn::IfThenElseZero(left, hn::Set(ints, tallies[row])));
        members = hn::Add(members, hn::IfThenElseZero(left, hn::Set(ints, bitOfRow[row])));
      });
      hn::Store(sum, ints, &trial.leftTallies[first]);
      hn::Store(members, ints, &trial.leftMembers[first]);
    }
  }

  template <class Size>
  HWY_INLINE void rate(const TwigNode node, Size size, Trial& trial) const {
    const auto all = hn::Set(floats, static_cast<float>(size));
    const auto sum =
        hn::ConvertTo(floats, hn::ShiftRight<tallyCountBits>(hn::Set(ints, node.tally)));
    for (std::size_t first = 0; first < chooser_.width(); first += Chooser::lanes) {
      const auto tallies = hn::Load(ints, &trial.leftTallies[first]);
      const auto left = hn::ConvertTo(floats, hn::And(tallies, hn::Set(ints, tallyCountMask)));
      const auto leftSum = hn::ConvertTo(floats, hn::ShiftRight<tallyCountBits>(tallies));
      chooser_.rate(trial.candidates, first, left, hn::Sub(all, left),
                    hn::Sub(hn::Mul(leftSum, all), hn::Mul(sum, left)));
    }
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
  std::array<Trial, 16> trials_;
};

}  // namespace pfqi::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
