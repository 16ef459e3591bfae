#include "core/forest/query_rows.hpp"

#include <algorithm>
#include <array>
#include <utility>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/forest/query_rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/cache_control.h>
#include <hwy/highway.h>
#include "core/forest/lane_sets-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace pfqi::HWY_NAMESPACE {
namespace {

constexpr std::size_t packetSize = QueryRows::packetSize;
constexpr std::size_t rowsAtOnce = 32 * packetSize;

/// The rows of a packet that have come to a node, as one word, so that vectors can sort them.
struct Party {
  static constexpr std::uint64_t memberBits = 0xFFFFFFFF;
  /// Those in which a Node has its left child.
  static constexpr std::uint64_t nodeBits = std::uint64_t{0xFFFFFF} << 32;

  std::uint64_t word;

  static std::uint64_t of(std::uint64_t packet, std::uint64_t node, std::uint32_t members) {
    return packet << 56 | node << 32 | members;
  }
  [[nodiscard]] std::size_t packet() const { return word >> 56; }
  [[nodiscard]] NodeIndex node() const { return (word & nodeBits) >> 32; }
  /// A bit for each.
  [[nodiscard]] std::uint32_t members() const { return static_cast<std::uint32_t>(word); }
};

/// Takes packets of rows down a tree, as ray tracers do: one comparison of vectors sends a whole
/// party left or right. The lists grow without a branch, a level of the tree at a time.
class Descent {
 public:
  Descent(const Node* nodes, const std::int32_t* packets, std::size_t features)
      : nodes_(nodes), packets_(packets), features_(features) {}

  /// For the rows from `begin` to `end`, which is at most rowsAtOnce.
  void run(std::size_t begin, std::size_t end, LeafIndex* found) {
    std::span going(levels_[0].data(), (end + packetSize - 1) / packetSize);
    for (std::size_t row = 0; row < end; row += packetSize) {
      const std::uint32_t members = ~0U >> (packetSize - std::min(packetSize, end - row));
      going[row / packetSize] =
          Party::of(row / packetSize, Node::root, row == 0 ? members >> begin << begin : members);
    }
    for (std::size_t level = 1; !going.empty(); ++level) {
      compare(going);
      going = divide(going, levels_[level % 2].data());
    }
    for (const std::uint64_t party : std::span(arrived_.data(), arrivedEnd_)) {
      settle({party});
    }
    std::copy(&leaves_[begin], &leaves_[begin] + (end - begin), found);
  }

 private:
  static constexpr hn::CappedTag<std::int32_t, 16> ints{};
  static constexpr hn::CappedTag<std::uint64_t, 8> words{};
  static constexpr hn::Rebind<std::uint32_t, hn::CappedTag<std::uint64_t, 8>> halfWords{};
  static constexpr std::size_t lanes = hn::MaxLanes(ints);

  /// Notes each party's node, and which rows of its packet would go right there.
  HWY_NOINLINE void compare(std::span<const std::uint64_t> going) {
    const Node* nodes = nodes_;
    const std::int32_t* packets = packets_;
    const std::size_t features = features_;
    for (std::size_t position = 0; position < going.size(); ++position) {
      const Party party{going[position]};
      const Node& node = nodes[party.node()];
      const std::int32_t* values =
          packets + (party.packet() * features + node.feature()) * packetSize;
      const auto threshold = hn::Set(ints, signedKey(node.threshold()));
      met_[position] = node.word();
      std::uint32_t& rights = rights_[position];
      for (std::size_t first = 0; first < packetSize; first += lanes) {
        const auto right = hn::Lt(threshold, hn::Load(ints, values + first));
        if constexpr (lanes >= 8) {
          hn::StoreMaskBits(ints, right, reinterpret_cast<std::uint8_t*>(&rights) + first / 8);
        } else {
          rights = (first == 0 ? 0 : rights) | bitsOf(ints, right) << first;
        }
      }
    }
  }

  /// Lists the parties of the next level in `room`. Those at a leaf have arrived.
  HWY_NOINLINE std::span<std::uint64_t> divide(std::span<std::uint64_t> going,
                                               std::uint64_t* room) {
    const auto zero = hn::Zero(words);
    const auto memberBits = hn::Set(words, Party::memberBits);
    const auto nodeBits = hn::Set(words, Party::nodeBits);
    std::uint64_t* onward = room;
    std::uint64_t* arrived = arrivedEnd_;
    const auto send = [&](auto place, auto members, std::uint64_t*& end) HWY_ATTR {
      appendLanes(words, hn::Or(place, members), hn::Ne(members, zero), end);
    };
    hn::StoreU(zero, words, going.data() + going.size());
    for (std::size_t first = 0; first < going.size(); first += hn::Lanes(words)) {
      const auto parties = hn::LoadU(words, &going[first]);
      const auto nodes = hn::LoadU(words, &met_[first]);
      const auto packets = hn::AndNot(hn::Or(nodeBits, memberBits), parties);
      const auto members = hn::And(parties, memberBits);
      const auto leftChildren = hn::Or(packets, hn::And(nodes, nodeBits));
      // A leaf is its own left child, sends no row right, and has its index in its low half.
      const auto atLeaf = hn::Eq(hn::Or(leftChildren, members), parties);
      const auto right =
          hn::And(members, hn::PromoteTo(words, hn::LoadU(halfWords, &rights_[first])));
      send(hn::Or(packets, hn::ShiftLeft<32>(nodes)), hn::IfThenElseZero(atLeaf, members), arrived);
      send(leftChildren, hn::IfThenZeroElse(atLeaf, hn::Xor(members, right)), onward);
      send(hn::Add(leftChildren, hn::Set(words, Party::of(0, 1, 0))), right, onward);
    }
    arrivedEnd_ = arrived;
    return {room, onward};
  }

  /// In place of its node, it has its leaf's index.
  HWY_INLINE void settle(Party party) {
    const auto leaf = hn::Set(ints, static_cast<std::int32_t>(party.node()));
    auto* leaves = reinterpret_cast<std::int32_t*>(&leaves_[party.packet() * packetSize]);
    for (std::size_t first = 0; first < packetSize; first += lanes) {
      const std::uint64_t bits = party.members() >> first;
      const auto members = hn::LoadMaskBits(ints, reinterpret_cast<const std::uint8_t*>(&bits));
      if constexpr (HWY_TARGET <= HWY_AVX3) {  // Elsewhere a masked store can be very slow.
        hn::BlendedStore(leaf, members, ints, leaves + first);
      } else {
        hn::Store(hn::IfThenElse(members, leaf, hn::Load(ints, leaves + first)), ints,
                  leaves + first);
      }
    }
  }

  const Node* nodes_;
  const std::int32_t* packets_;
  std::size_t features_;

  static constexpr std::size_t mostParties = rowsAtOnce + 8;  // With a vector to spare.
  using Words = std::array<std::uint64_t, mostParties>;
  std::array<Words, 2> levels_;
  Words met_;
  std::array<std::uint32_t, mostParties> rights_;
  Words arrived_;
  std::uint64_t* arrivedEnd_ = arrived_.data();
  alignas(64) std::array<LeafIndex, rowsAtOnce> leaves_{};
};

/// Memory comes far faster in order than as a descent asks for it.
template <class Value>
void prefetch(std::span<const Value> values) {
  for (std::size_t position = 0; position < values.size(); position += 64 / sizeof(Value)) {
    hwy::Prefetch(&values[position]);
  }
}

void findLeavesOf(std::span<const Node> nodes, const std::int32_t* packets, std::size_t features,
                  std::size_t first, std::span<LeafIndex> found) {
  constexpr std::size_t cachedNodes = 100'000;
  if (nodes.size() <= std::min(cachedNodes, 8 * found.size())) {
    prefetch(nodes);
  }
  const std::size_t end = first + found.size();
  for (std::size_t row = first; row < end;) {
    const std::size_t base = row / packetSize * packetSize;
    const std::size_t stop = std::min(end, base + rowsAtOnce);
    prefetch(std::span(packets + base * features, packets + stop * features));
    Descent(nodes.data(), packets + base * features, features)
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
  const std::size_t position = rows_++ % packetSize;
  if (position == 0) {
    packets_.resize(packets_.size() + features_ * packetSize);
  }
  std::int32_t* place = &packets_[packets_.size() - features_ * packetSize + position];
  for (std::size_t feature = 0; feature < features_; ++feature) {
    place[feature * packetSize] = signedKey(toKey(row[feature]));
  }
}

void QueryRows::findLeaves(const TreeShape& shape, std::size_t first,
                           std::span<LeafIndex> found) const {
  HWY_DYNAMIC_DISPATCH(findLeavesOf)(shape, packets_.data(), features_, first, found);
}

}  // namespace pfqi
#endif
