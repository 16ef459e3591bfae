#include "core/forest/grower.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "core/forest/grower_workspace.hpp"
#include "core/forest/tree_builder.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/forest/grower.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include "core/forest/column_kernels-inl.hpp"
#include "core/forest/split_chooser-inl.hpp"
#include "core/forest/twig_growth-inl.hpp"
#include "core/forest/unrolling-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace pfqi::HWY_NAMESPACE {
namespace {

/// Grows the large nodes of one tree, and hands the small ones to a TwigGrowth.
///
/// Each pass over a node waits on the one before, so a few nodes go through each pass together, and
/// the processor overlaps the end of one with the start of the next.
template <std::size_t fixedWidth>
class Growth {
 public:
  Growth(GrowerWorkspace& workspace, const GrowthRules& rules, RandomStream& random,
         const RunControl& control, TreeBuilder& tree)
      : workspace_(workspace),
        features_(workspace.features),
        minSplit_(std::max(rules.minSplit, 2 * rules.minLeaf)),
        splitEqualTargets_(rules.splitEqualTargets),
        control_(control),
        tree_(tree),
        chooser_(features_, rules.minLeaf, random),
        twigs_(workspace.twigs, chooser_, tree, features_, minSplit_) {}

  void run(std::uint32_t rows) {
    add({0, rows, Node::root, static_cast<std::uint32_t>(features_)});
    while (!workspace_.pending.empty()) {
      control_.poll();
      const std::span group = takeGroup();
      for (Work& work : group) {
        findAllBounds(work);
      }
      for (Work& work : group) {
        draw(work);
      }
      for (Work& work : group) {
        tally(work);
      }
      for (Work& work : group) {
        choose(work);
      }
      for (const Work& work : group) {
        work.allowed ? split(work) : makeLeaf(work.whole);
      }
    }
    twigs_.finish();
  }

 private:
  using Chooser = SplitChooser<fixedWidth>;
  template <class Lane>
  using PerFeature = typename Chooser::template PerFeature<Lane>;
  /// The targets' bound, then the features'.
  using Bounds = std::array<float, 1 + (fixedWidth != 0 ? fixedWidth : maxFeatures)>;

  static constexpr typename Chooser::Floats floats{};

  struct Work {
    LargeNode whole;
    Bounds low;
    Bounds high;
    typename Chooser::Candidates candidates;
    PerFeature<float> leftSizes;
    PerFeature<float> excesses;
    bool allowed;
    std::uint32_t feature;
    float threshold;
    std::uint32_t leftSize;
  };

  void add(LargeNode node) {
    if (node.size > maxTwigRows) {
      workspace_.pending.push_back(node);
    } else {
      twigs_.add(workspace_.columnsFrom(node.firstRow), node.size, node.node);
    }
  }

  /// The latest nodes, as many as stay in the cache from one pass to the next.
  std::span<Work> takeGroup() {
    constexpr std::size_t cachedValues = 8192;
    std::vector<LargeNode>& pending = workspace_.pending;
    std::size_t count = 0;
    std::size_t rows = 0;
    do {
      group_[count++].whole = pending.back();
      rows += pending.back().size;
      pending.pop_back();
    } while (count < group_.size() && !pending.empty() &&
             (rows + pending.back().size) * columnCount() <= cachedValues);
    return std::span(group_).first(count);
  }

  HWY_INLINE void findAllBounds(Work& work) {
    const NodeColumns columns = workspace_.columnsFrom(work.whole.firstRow);
    std::uint32_t& varying = work.whole.varying;
    inGroups<7>(1 + varying, [&](std::size_t first, auto count) HWY_ATTR {
      findBounds<count>(columns.all.from(1 + first), work.whole.size, &work.low[first],
                        &work.high[first]);
    });
    while (varying > 0 && work.low[varying] == work.high[varying]) {
      --varying;
    }
  }

  HWY_INLINE void draw(Work& work) {
    work.allowed =
        work.whole.size >= minSplit_ && (work.low[0] != work.high[0] || splitEqualTargets_);
    for (std::size_t first = 0; work.allowed && first < chooser_.width(); first += Chooser::lanes) {
      chooser_.draw(work.candidates, first, hn::LoadU(floats, &work.low[1 + first]),
                    hn::LoadU(floats, &work.high[1 + first]));
      hn::Store(hn::Zero(floats), floats, &work.leftSizes[first]);  // Not allowed unless tallied.
    }
  }

  HWY_INLINE void tally(Work& work) {
    if (!work.allowed) {
      return;
    }
    const NodeColumns columns = workspace_.columnsFrom(work.whole.firstRow);
    const TargetGrid grid(work.low[0], work.high[0]);
    inGroups<6>(work.whole.varying, [&](std::size_t first, auto count) HWY_ATTR {
      tallyLeft<count>(columns.features().from(first), columns.targets(), grid, work.whole.size,
                       &work.candidates.thresholds[first], &work.leftSizes[first],
                       &work.excesses[first]);
    });
  }

  HWY_INLINE void choose(Work& work) {
    if (!work.allowed) {
      return;
    }
    const auto all = hn::Set(floats, static_cast<float>(work.whole.size));
    for (std::size_t first = 0; first < chooser_.width(); first += Chooser::lanes) {
      const auto left = hn::Load(floats, &work.leftSizes[first]);
      chooser_.rate(work.candidates, first, left, hn::Sub(all, left),
                    hn::Load(floats, &work.excesses[first]));
    }
    const auto [feature, allowed] = chooser_.choose(work.candidates);
    work.allowed = allowed;
    work.feature = feature;
    work.threshold = work.candidates.thresholds[feature];
    work.leftSize = static_cast<std::uint32_t>(work.leftSizes[feature]);
  }

  HWY_INLINE void split(const Work& work) {
    const auto [firstRow, size, node, varying] = work.whole;
    const NodeColumns columns = workspace_.columnsFrom(firstRow);
    const auto misplaced = findMisplaced(columns.features()[work.feature], size, work.threshold,
                                         work.leftSize, workspace_.misplaced.data());
    inGroups<8>(NodeColumns::beforeFeatures + varying, [&](std::size_t first, auto count) HWY_ATTR {
      swapRows<count>(columns.all.from(first), misplaced);
    });

    const NodeIndex left = tree_.split(node, work.feature, work.threshold);
    add({firstRow, work.leftSize, left, varying});
    add({firstRow + work.leftSize, size - work.leftSize, left + 1, varying});
  }

  [[nodiscard]] std::size_t columnCount() const { return NodeColumns::beforeFeatures + features_; }

  void makeLeaf(LargeNode node) {
    const LeafIndex leaf = tree_.leaf(node.node, node.size);
    for (const float row : std::span(workspace_.columnsFrom(node.firstRow).rows(), node.size)) {
      tree_.place(static_cast<std::uint32_t>(row), leaf);
    }
  }

  GrowerWorkspace& workspace_;
  std::size_t features_;
  std::uint32_t minSplit_;
  bool splitEqualTargets_;
  const RunControl& control_;
  TreeBuilder& tree_;
  Chooser chooser_;
  TwigGrowth<fixedWidth> twigs_;

  std::array<Work, 16> group_{};
};

void growTree(GrowerWorkspace& workspace, std::uint32_t rows, const GrowthRules& rules,
              RandomStream& random, const RunControl& control, TreeBuilder& tree) {
  switch (GrowerWorkspace::width(workspace.features)) {
    case 4:
      return Growth<4>(workspace, rules, random, control, tree).run(rows);
    case 8:
      return Growth<8>(workspace, rules, random, control, tree).run(rows);
    default:
      return Growth<0>(workspace, rules, random, control, tree).run(rows);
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

GrownTree Grower::grow(const FeatureColumns& features, std::span<const float> targets,
                       const GrowthRules& rules, RandomStream random, const RunControl& control,
                       std::span<LeafIndex> leafOfRow) {
  GrowerWorkspace& workspace = *workspace_;
  const auto rows = static_cast<std::int32_t>(targets.size());
  workspace.prepare(rows, features.size());
  const NodeColumns root = workspace.columnsFrom(0);
  for (std::int32_t row = 0; row < rows; ++row) {
    root.rows()[row] = static_cast<float>(row);
  }
  std::ranges::copy(targets, root.targets());
  for (std::size_t feature = 0; feature < features.size(); ++feature) {
    std::ranges::copy(features[feature], root.features()[feature]);
  }

  TreeBuilder tree(workspace.nodes.data(), workspace.leafWeights.data(), leafOfRow.data());
  HWY_DYNAMIC_DISPATCH(growTree)(workspace, rows, rules, random, control, tree);
  return tree.finish();
}

}  // namespace pfqi
#endif
