#include "core/forest/crown.hpp"

#include <algorithm>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/forest/crown.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace pfqi::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// For `vectors` vectors of rows, from `first` on.
template <std::size_t vectors, class Floats>
HWY_INLINE void ruleOut(Floats floats, std::span<const Crown::Test> tests,
                        const FeatureColumns& columns, std::size_t first, std::uint32_t* open) {
  const hn::RebindToUnsigned<Floats> words;
  const std::size_t lanes = hn::Lanes(floats);
  hn::Vec<decltype(words)> remaining[vectors];
  for (auto& bits : remaining) {
    bits = hn::Set(words, ~0U);
  }
  for (const Crown::Test& test : tests) {
    const float* values = &columns[test.feature][first];
    const auto threshold = hn::Set(floats, test.threshold);
    const auto closed = hn::Set(words, test.leftExits);
    for (std::size_t i = 0; i < vectors; ++i) {
      const auto right = hn::Lt(threshold, hn::LoadU(floats, values + i * lanes));
      remaining[i] =
          hn::AndNot(hn::IfThenElseZero(hn::RebindMask(words, right), closed), remaining[i]);
    }
  }
  for (std::size_t i = 0; i < vectors; ++i) {
    hn::StoreU(remaining[i], words, open + i * lanes);
  }
}

void findExitsOf(std::span<const Crown::Test> tests, const NodeIndex* nodes,
                 const FeatureColumns& columns, std::size_t first, std::span<NodeIndex> exits) {
  constexpr std::size_t vectors = 4;
  const hn::CappedTag<float, 16> floats;
  std::size_t row = 0;
  for (; row + vectors * hn::Lanes(floats) <= exits.size(); row += vectors * hn::Lanes(floats)) {
    ruleOut<vectors>(floats, tests, columns, first + row, &exits[row]);
  }
  for (NodeIndex& exit : exits.first(row)) {
    exit = nodes[hwy::Num0BitsBelowLS1Bit_Nonzero32(exit)];
  }
  std::fill(exits.begin() + static_cast<std::ptrdiff_t>(row), exits.end(), Node::root);
}

}  // namespace
}  // namespace pfqi::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfqi {

HWY_EXPORT(findExitsOf);

Crown::Crown(const TreeShape& shape, std::span<const NodeIndex> splits) {
  tests_.reserve(splits.size());
  exits_.reserve(splits.size() + 1);
  visit(shape, splits, Node::root);
}

/// Returns a bit for each exit below the node.
std::uint32_t Crown::visit(const TreeShape& shape, std::span<const NodeIndex> splits,
                           NodeIndex index) {
  if (std::ranges::count(splits, index) == 0) {
    exits_.push_back(index);
    return 1U << (exits_.size() - 1);
  }
  const Node node = shape[index];
  const std::uint32_t left = visit(shape, splits, node.left());
  tests_.push_back({static_cast<std::uint32_t>(node.feature()), fromKey(node.threshold()), left});
  return left | visit(shape, splits, node.left() + 1);
}

void Crown::skip(const FeatureColumns& columns, std::size_t first,
                 std::span<NodeIndex> starts) const {
  HWY_DYNAMIC_DISPATCH(findExitsOf)(tests_, exits_.data(), columns, first, starts);
}

}  // namespace pfqi
#endif
