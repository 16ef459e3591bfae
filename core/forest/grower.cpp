#include "core/forest/grower.hpp"

#include <algorithm>
#include <optional>
#include <type_traits>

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
/// The nodes lie on a stack. A split leaves its larger child in place and moves the smaller one to
/// the top, so the stack needs twice the rows at most, and recursion only their logarithm.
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
        chooser_(GrowerWorkspace::width(features_), rules.minLeaf, random),
        twigs_(workspace.twigs, chooser_, tree, features_, minSplit_) {}

  void run(std::uint32_t rows) {
    crownRows_ = rows / (Crown::maxSplits + 1);
    grow(0, rows, Node::root);
    twigs_.finish();
  }

 private:
  using Chooser = SplitChooser<fixedWidth>;
  template <class Lane>
  using PerFeature = typename Chooser::template PerFeature<Lane>;

  struct Split {
    std::uint32_t feature;
    float threshold;
    std::uint32_t leftSize;
  };

  void grow(std::size_t begin, std::uint32_t size, NodeIndex node) {
    constexpr std::size_t margin = GrowerWorkspace::margin;
    const NodeColumns columns{{&workspace_.columns[begin], workspace_.stride}};
    while (size > maxTwigRows) {
      control_.poll();
      const std::optional<Split> split = size < minSplit_ ? std::nullopt : bestSplit(columns, size);
      if (!split) {
        makeLeaf(columns, size, node);
        return;
      }
      const bool moveLeft = 2 * split->leftSize < size;
      const std::uint32_t moved = moveLeft ? split->leftSize : size - split->leftSize;
      const std::size_t top = (size + 2 * margin - 1) / margin * margin;
      withConstant<10>(NodeColumns::beforeFeatures + features_, [&](auto count) HWY_ATTR {
        partition(columns.all, count, size, NodeColumns::beforeFeatures + split->feature,
                  split->threshold, moveLeft, top + moved);
      });

      const NodeIndex left = tree_.split(node, split->feature, split->threshold);
      if (size > crownRows_) {
        tree_.nominate(node, size);
      }
      grow(begin + top, moved, moveLeft ? left : left + 1);
      size -= moved;
      node = moveLeft ? left + 1 : left;
    }
    twigs_.add(columns, size, node);
  }

  HWY_INLINE std::optional<Split> bestSplit(NodeColumns columns, std::uint32_t size) {
    const typename Chooser::Floats floats;
    inGroups<5>(1 + features_, [&](std::size_t first, auto count) HWY_ATTR {
      findBounds<count>(columns.all.from(1 + first), size, &low_[first], &high_[first]);
    });
    if (low_[0] == high_[0] && !splitEqualTargets_) {
      return std::nullopt;
    }
    for (std::size_t first = 0; first < chooser_.width(); first += Chooser::lanes) {
      chooser_.draw(first, hn::LoadU(floats, &low_[1 + first]),
                    hn::LoadU(floats, &high_[1 + first]));
    }

    const TargetGrid grid(low_[0], high_[0]);
    inGroups<4>(features_, [&](std::size_t first, auto count) HWY_ATTR {
      tallyLeft<count>(columns.features().from(first), columns.targets(), grid, size,
                       &chooser_.thresholds()[first], &leftSizes_[first], &excesses_[first]);
    });
    const auto all = hn::Set(floats, static_cast<float>(size));
    for (std::size_t first = 0; first < chooser_.width(); first += Chooser::lanes) {
      const auto left = hn::Load(floats, &leftSizes_[first]);
      chooser_.rate(first, left, hn::Sub(all, left), hn::Load(floats, &excesses_[first]));
    }

    const auto [feature, allowed] = chooser_.choose();
    if (!allowed) {
      return std::nullopt;
    }
    return Split{feature, chooser_.thresholds()[feature],
                 static_cast<std::uint32_t>(leftSizes_[feature])};
  }

  void makeLeaf(NodeColumns columns, std::uint32_t size, NodeIndex node) {
    const LeafIndex leaf = tree_.leaf(node, size);
    for (const float row : std::span(columns.rows(), size)) {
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
  std::uint32_t crownRows_ = 0;  // Enough nodes are larger than this to fill the crown.

  // The targets' bound, then the features'.
  std::array<float, 1 + maxFeatures + 8> low_{};
  std::array<float, 1 + maxFeatures + 8> high_{};
  PerFeature<float> leftSizes_{};
  PerFeature<float> excesses_{};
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
  const NodeColumns root{{workspace.columns.data(), workspace.stride}};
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
