#include "core/forest/query_rows.hpp"

#include <algorithm>
#include <array>

#include "core/forest/descend.hpp"
#include "core/forest/lane_sets.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/forest/query_rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/cache_control.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace pfqi::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t packetSize = QueryRows::packetSize;
constexpr std::size_t rowsAtOnce = 32 * packetSize;
/// Fewer rows than this go faster one by one.
constexpr std::size_t smallestParty = 5;

/// The rows of a packet that have come to a node, as one word, so that vectors can sort them.
struct Party {
  static constexpr std::uint64_t memberBits = 0xFFFFFFFF;
  static constexpr std::uint64_t arrivedBit = std::uint64_t{1} << 63;  ///< The node is a leaf.

  std::uint64_t word;

  static std::uint64_t of(std::uint64_t packet, std::uint64_t node, std::uint32_t members) {
    return packet << 56 | node << 32 | members;
  }
  [[nodiscard]] std::size_t packet() const { return word >> 56 & 0x7F; }
  [[nodiscard]] NodeIndex node() const { return word >> 32 & 0xFFFFFF; }
  /// A bit for each.
  [[nodiscard]] std::uint32_t members() const { return static_cast<std::uint32_t>(word); }
};

template <class Tag, class Mask>
HWY_INLINE std::uint32_t bitsOf(Tag tag, Mask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  return hn::MaxLanes(Tag()) > 8 ? bytes[0] | bytes[1] << 8 : bytes[0];
}

/// Takes packets of rows down a tree, as ray tracers do: one comparison of vectors sends a whole
/// party left or right. The lists grow without a branch, a level of the tree at a time.
class Descent {
 public:
  Descent(const Node* nodes, const FeatureKey* keys, const std::int32_t* packets,
          std::size_t features)
      : nodes_(nodes), keys_(keys), packets_(packets), features_(features) {}

  /// For the rows from `begin` to `end`, which is at most rowsAtOnce.
  void run(std::size_t begin, std::size_t end, LeafIndex* found) {
    std::size_t going = 0;
    for (std::size_t row = 0; row < end; row += packetSize) {
      const std::uint32_t members = ~0U >> (packetSize - std::min(packetSize, end - row));
      going_[going++] =
          Party::of(row / packetSize, Node::root, row == 0 ? members >> begin << begin : members);
    }
    while (going > 0) {
      split(going);
      going = sort(2 * going);
    }
    for (const std::uint64_t party : std::span(arrived_).first(arrivedCount_)) {
      settle({party});
    }
    walkAlone();
    std::copy(&leaves_[begin], &leaves_[begin] + (end - begin), found);
  }

 private:
  static constexpr hn::CappedTag<std::int32_t, 16> ints{};
  static constexpr hn::CappedTag<std::uint64_t, 8> words{};
  static constexpr std::size_t lanes = hn::MaxLanes(ints);

  /// Returns how many go on together.
  HWY_NOINLINE std::size_t sort(std::size_t halves) {
    const auto zero = hn::Zero(words);
    hn::StoreU(zero, words, &halves_[halves]);
    std::size_t going = 0;
    std::size_t arrivedCount = arrivedCount_;
    std::size_t smallCount = smallCount_;
    for (std::size_t first = 0; first < halves; first += hn::Lanes(words)) {
      const auto parties = hn::LoadU(words, &halves_[first]);
      const auto members = hn::And(parties, hn::Set(words, Party::memberBits));
      auto spare = members;
      for (std::size_t i = 1; i < smallestParty; ++i) {
        spare = hn::And(spare, hn::Sub(spare, hn::Set(words, 1)));
      }
      const auto small = hn::Eq(spare, zero);
      const auto arrived = hn::TestBit(parties, hn::Set(words, Party::arrivedBit));
      const auto keep = [&](auto wanted, std::uint64_t* end) HWY_ATTR {
        const std::uint32_t set = bitsOf(words, wanted);
        const auto order =
            hn::SetTableIndices(words, lanesOfSet<std::int64_t, hn::MaxLanes(words)>[set].data());
        hn::StoreU(hn::TableLookupLanes(parties, order), words, end);
        return hwy::PopCount(set);
      };
      going += keep(hn::Not(hn::Or(small, arrived)), &going_[going]);
      arrivedCount += keep(arrived, &arrived_[arrivedCount]);
      smallCount += keep(hn::AndNot(hn::Eq(members, zero), small), &small_[smallCount]);
    }
    arrivedCount_ = arrivedCount;
    smallCount_ = smallCount;
    return going;
  }

  /// A leaf sends every row left, to itself.
  HWY_NOINLINE void split(std::size_t going) {
    for (std::size_t position = 0; position < going; ++position) {
      const Party party{going_[position]};
      const Node node = nodes_[party.node()];
      const std::int32_t* values =
          packets_ + (party.packet() * features_ + node.feature()) * packetSize;
      const auto threshold = hn::Set(ints, signedKey(node.threshold()));
      std::uint32_t right = 0;
      for (std::size_t first = 0; first < packetSize; first += lanes) {
        right |= bitsOf(ints, hn::Lt(threshold, hn::Load(ints, values + first))) << first;
      }
      right &= party.members();
      const std::uint64_t there = Party::of(party.packet(), node.left(), 0);
      const std::uint64_t arrived = node.isLeaf(party.node()) ? Party::arrivedBit : 0;
      halves_[position] = there | arrived | (party.members() ^ right);
      halves_[going + position] = there + Party::of(0, 1, right);
    }
  }

  HWY_INLINE void settle(Party party) {
    const auto leaf = hn::Set(ints, static_cast<std::int32_t>(nodes_[party.node()].leafIndex()));
    auto* leaves = reinterpret_cast<std::int32_t*>(&leaves_[party.packet() * packetSize]);
    for (std::size_t first = 0; first < packetSize; first += lanes) {
      const std::uint64_t bits = party.members() >> first;
      const auto members = hn::LoadMaskBits(ints, reinterpret_cast<const std::uint8_t*>(&bits));
      hn::Store(hn::IfThenElse(members, leaf, hn::Load(ints, leaves + first)), ints,
                leaves + first);
    }
  }

  HWY_NOINLINE void walkAlone() {
    std::size_t count = 0;
    for (const std::uint64_t word : std::span(small_).first(smallCount_)) {
      const Party party{word};
      // The high bits keep it from running out. What is written past its size is overwritten.
      std::uint64_t members = party.members() | ~Party::memberBits;
      for (std::size_t i = 0; i + 1 < smallestParty; ++i, members &= members - 1) {
        const std::size_t row =
            party.packet() * packetSize + hwy::Num0BitsBelowLS1Bit_Nonzero64(members);
        walks_[count + i] = Walk(row, party.node());
      }
      count += hwy::PopCount(party.members());
    }
    descendRows(std::span(walks_).first(count), nodes_, keys_, features_, leaves_.data());
  }

  const Node* nodes_;
  const FeatureKey* keys_;
  const std::int32_t* packets_;
  std::size_t features_;

  // With room for a vector that is written and not kept.
  using Parties = std::array<std::uint64_t, rowsAtOnce + 8>;
  Parties going_;
  Parties halves_;
  Parties arrived_;
  Parties small_;
  std::size_t arrivedCount_ = 0;
  std::size_t smallCount_ = 0;
  std::array<Walk, rowsAtOnce + walksAbreast> walks_;
  alignas(64) std::array<LeafIndex, rowsAtOnce> leaves_{};
};

/// Memory comes far faster in order than as a descent asks for it.
template <class Value>
void prefetch(std::span<const Value> values) {
  for (std::size_t position = 0; position < values.size(); position += 64 / sizeof(Value)) {
    hwy::Prefetch(&values[position]);
  }
}

void findLeavesOf(std::span<const Node> nodes, const FeatureKey* keys, const std::int32_t* packets,
                  std::size_t features, std::size_t first, std::span<LeafIndex> found) {
  constexpr std::size_t cachedNodes = 100'000;
  if (nodes.size() <= std::min(cachedNodes, 8 * found.size())) {
    prefetch(nodes);
  }
  const std::size_t end = first + found.size();
  for (std::size_t row = first; row < end;) {
    const std::size_t base = row / packetSize * packetSize;
    const std::size_t stop = std::min(end, base + rowsAtOnce);
    prefetch(std::span(keys + base * features, keys + stop * features));
    prefetch(std::span(packets + base * features, packets + stop * features));
    Descent(nodes.data(), keys + base * features, packets + base * features, features)
        .run(row - base, stop - base, &found[row - first]);
    row = stop;
  }
}

}  // namespace
}  // namespace pfqi::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pfqi {

HWY_EXPORT(findLeavesOf);

void QueryRows::add(std::span<const float> row) {
  const std::size_t position = keys_.size() / features_ % packetSize;
  if (position == 0) {
    packets_.resize(packets_.size() + features_ * packetSize);
  }
  std::int32_t* place = &packets_[packets_.size() - features_ * packetSize + position];
  for (std::size_t feature = 0; feature < features_; ++feature) {
    place[feature * packetSize] = signedKey(keys_.emplace_back(toKey(row[feature])));
  }
}

void QueryRows::findLeaves(const TreeShape& shape, std::size_t first,
                           std::span<LeafIndex> found) const {
  HWY_DYNAMIC_DISPATCH(findLeavesOf)
  (shape, keys_.data(), packets_.data(), features_, first, found);
}

}  // namespace pfqi
#endif
