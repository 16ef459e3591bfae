#include "core/forest/grower.hpp"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "core/forest/grower_workspace.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/forest/grower.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "core/forest/split_search-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace pfqi::HWY_NAMESPACE {
namespace {

/// The growing of one tree.
///
/// Most nodes are small, and a loop over a handful of samples costs less than mispredicting its
/// end. So small buds wait in lists by size, and each list is grown in one go: every loop then has
/// the same length as the last, and the processor overlaps one node with the next.
template <std::size_t fixedStride>
class Growth {
 public:
  Growth(GrowerWorkspace& workspace, const FeatureRows& rows, const GrowthRules& rules,
         RandomStream& random, std::span<LeafIndex> leafOfRow)
      : search_(rows, rules.minLeaf, random),
        workspace_(workspace),
        samples_(workspace.samples.data()),
        nodes_(workspace.nodes.data()),
        features_(rows.data()),
        leafOfRow_(leafOfRow.data()),
        stride_(static_cast<std::uint32_t>(rows.stride())),
        minSplit_(std::max(rules.minSplit, 2 * rules.minLeaf)),
        splitEqualTargets_(rules.splitEqualTargets) {
    for (std::uint32_t size = 1; size <= smallSize; ++size) {
      smallEnds_[size] = workspace.smallBuds[size].data();
    }
  }

  GrownTree run(std::span<const float> targets, const RunControl& control) {
    const auto rows = static_cast<std::uint32_t>(targets.size());
    for (std::uint32_t row = 0; row < rows; ++row) {
      samples_[row] = {row * stride_, targets[row]};
    }
    nodes_[0] = Node::leaf(0, 0);
    std::vector<Bud>& large = workspace_.largeBuds;
    large.clear();
    schedule({0, rows, rows, Node::root});
    do {
      while (!large.empty() && waiting_ < GrowerWorkspace::waitingSamples) {
        const Bud bud = large.back();
        large.pop_back();
        control.poll();
        growLarge(bud);
      }
      growSmall();
    } while (!large.empty());

    const float* weights = workspace_.leafWeights.data();
    return {{nodes_, nodes_ + nodeCount_}, {weights, weights + leafCount_}};
  }

 private:
  static constexpr std::uint32_t smallSize = GrowerWorkspace::smallSize;
  static constexpr std::uint32_t unrolledSize = 8;

  void schedule(const Bud& bud) {
    if (bud.size > smallSize) {
      workspace_.largeBuds.push_back(bud);
    } else {
      *smallEnds_[bud.size]++ = bud;
      waiting_ += bud.size;
    }
  }

  void growLarge(const Bud& bud) {
    const Sample* samples = samples_ + bud.begin;
    const auto likeFirst = [&](const Sample& sample) { return sample.target == samples->target; };
    if (bud.size >= minSplit_ &&
        (splitEqualTargets_ || !std::all_of(samples, samples + bud.size, likeFirst))) {
      if (const Split split = search_.best(samples, bud.size); split.leftSize != 0) {
        const auto [left, right] = makeSplit(bud, bud.size, split);
        schedule(right);
        schedule(left);
        return;
      }
    }
    makeLeaf(bud, bud.size);
  }

  /// From the largest size down, since children join the lists of smaller sizes.
  void growSmall() {
    for (std::uint32_t size = smallSize; size > unrolledSize; --size) {
      growList(size);
    }
    growUnrolledLists<unrolledSize>();
    waiting_ = 0;
  }

  template <std::uint32_t size>
  void growUnrolledLists() {
    if constexpr (size > 0) {
      growList(std::integral_constant<std::uint32_t, size>());
      growUnrolledLists<size - 1>();
    }
  }

  template <class Size>
  HWY_NOINLINE void growList(Size size) {
    Bud* buds = workspace_.smallBuds[size].data();
    const auto count = static_cast<std::uint32_t>(std::exchange(smallEnds_[size], buds) - buds);
    if (size < minSplit_) {
      for (std::uint32_t i = 0; i < count; ++i) {
        makeLeaf(buds[i], size);
      }
      return;
    }

    Split* splits = workspace_.splits.data();
    for (std::uint32_t i = 0; i < count; ++i) {
      splits[i] = search_.best(samples_ + buds[i].begin, size);
    }

    // Sorted into two lists without a branch.
    std::uint32_t* splitting = workspace_.splitting.data();
    std::uint32_t* ending = workspace_.ending.data();
    std::uint32_t splitCount = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
      splitting[splitCount] = i;
      ending[i - splitCount] = i;
      splitCount += splits[i].leftSize != 0 ? 1 : 0;
    }

    for (const std::uint32_t i : std::span(splitting, splitCount)) {
      const auto [left, right] = makeSplit(buds[i], size, splits[i]);
      *smallEnds_[left.size]++ = left;
      *smallEnds_[right.size]++ = right;
    }
    for (const std::uint32_t i : std::span(ending, count - splitCount)) {
      makeLeaf(buds[i], size);
    }
  }

  template <class Size>
  HWY_INLINE std::pair<Bud, Bud> makeSplit(const Bud bud, Size size, const Split split) {
    const Sample* from = samples_ + bud.begin;
    Sample* to = samples_ + bud.spare;
    const float* column = features_ + split.feature;
    std::size_t left = 0;
    std::size_t right = split.leftSize;
    for (std::size_t i = 0; i < size; ++i) {
      const Sample sample = from[i];
      const std::size_t goesRight = column[sample.offset] > split.threshold ? 1 : 0;
      to[left + ((right - left) & -goesRight)] = sample;
      right += goesRight;
      left += 1 - goesRight;
    }

    const NodeIndex child = nodeCount_;
    nodeCount_ += 2;
    nodes_[bud.node] = Node::split(split.feature, toKey(split.threshold), child);
    const std::uint32_t skip = split.leftSize;
    return {{bud.spare, bud.begin, skip, child},
            {bud.spare + skip, bud.begin + skip, size - skip, child + 1}};
  }

  template <class Size>
  HWY_INLINE void makeLeaf(const Bud bud, Size size) {
    const LeafIndex leaf = leafCount_++;
    nodes_[bud.node] = Node::leaf(leaf, bud.node);
    workspace_.leafWeights[leaf] = 1 / static_cast<float>(size);
    for (std::size_t i = 0; i < size; ++i) {
      leafOfRow_[samples_[bud.begin + i].offset / (fixedStride != 0 ? fixedStride : stride_)] =
          leaf;
    }
  }

  SplitSearch<fixedStride> search_;
  GrowerWorkspace& workspace_;
  Sample* samples_;
  Node* nodes_;
  const float* features_;
  LeafIndex* leafOfRow_;
  std::uint32_t stride_;
  std::uint32_t minSplit_;
  bool splitEqualTargets_;

  std::array<Bud*, smallSize + 1> smallEnds_{};
  std::uint32_t waiting_ = 0;
  NodeIndex nodeCount_ = 2;
  LeafIndex leafCount_ = 0;
};

GrownTree growTree(GrowerWorkspace& workspace, const FeatureRows& rows,
                   std::span<const float> targets, const GrowthRules& rules, RandomStream& random,
                   const RunControl& control, std::span<LeafIndex> leafOfRow) {
  switch (rows.stride()) {
    case 4:
      return Growth<4>(workspace, rows, rules, random, leafOfRow).run(targets, control);
    case 8:
      return Growth<8>(workspace, rows, rules, random, leafOfRow).run(targets, control);
    default:
      return Growth<0>(workspace, rows, rules, random, leafOfRow).run(targets, control);
  }
}

}  // namespace
}  // namespace pfqi::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfqi {

HWY_EXPORT(growTree);

Grower::Grower() : workspace_(std::make_unique<GrowerWorkspace>()) {}
Grower::~Grower() = default;

GrownTree Grower::grow(const FeatureRows& rows, std::span<const float> targets,
                       const GrowthRules& rules, RandomStream random, const RunControl& control,
                       std::span<LeafIndex> leafOfRow) {
  workspace_->fit(targets.size());
  return HWY_DYNAMIC_DISPATCH(growTree)(*workspace_, rows, targets, rules, random, control,
                                        leafOfRow);
}

}  // namespace pfqi
#endif
